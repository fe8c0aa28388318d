// "Report a problem": a link to a new GitHub issue, prefilled with a link to the text.

import { h } from 'preact';
import { activeDocument } from '../state/documents.js';
import { isCourseRoute, route } from '../state/routes.js';
import { selection } from '../state/selection.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkToText } from './links.js';

const NEW_ISSUE = 'https://github.com/biplane-dag/biplane/issues/new';
/** GitHub refuses a URL of much more than 8,000 characters. */
const MAX_LINK = 6000;

/** @param {{message?: string}} props The message is the error that the page showed, if any. */
export function ReportLink({ message }) {
  const { value: link } = useLoaded(
    () => linkToText().catch(() => ''),
    [activeDocument.value, selection.value],
  );
  if (link === undefined) return null;
  const facts = [
    link && link.length <= MAX_LINK
      ? `Link: ${link}`
      : 'The text is too long for a link here. Please attach it as a file.',
    isCourseRoute(route.value) && `Course page: ${route.value.slice(0, 200)}`,
    message && `Message: ${message.slice(0, 120)}`,
    `Release: ${document.documentElement.dataset.release}`,
    `Browser: ${navigator.userAgent}`,
  ];
  const body = `What happened?\n\n\nWhat did you expect?\n\n\n${facts.filter(Boolean).join('\n')}`;
  const href = `${NEW_ISSUE}?${new URLSearchParams({ body })}`;
  return h('a', { href, target: '_blank', rel: 'noreferrer' }, 'Report a problem');
}
