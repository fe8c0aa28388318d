// "Report a problem": shows a report, to copy or to open as an issue in the repository that the build names.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { button } from '../ui/controls.js';
import { useLoaded } from '../ui/use-loaded.js';
import { CopyField } from './copy-field.js';
import { newIssueAddress } from './issue.js';
import { linkToScreen, sharesText } from './links.js';

/** The report that is being shown, with the error that the page showed, if any. */
export const report = signal(/** @type {{message?: string} | null} */ (null));

/** @param {{message?: string}} props */
export function ReportLink({ message }) {
  const show = () => {
    report.value = { message };
  };
  return button('Report a problem', show, { class: 'report-link', 'aria-haspopup': 'dialog' });
}

/** @param {{message?: string}} props */
export function Report({ message }) {
  const [withText, setWithText] = useState(true);
  const { value: link } = useLoaded(() => linkToScreen().catch(() => ''), []);
  /** @param {string} [address] */
  function write(address) {
    const facts = [
      message && `Message: ${message.slice(0, 200)}`,
      `Release: ${document.documentElement.dataset.release}`,
      `Browser: ${navigator.userAgent}`,
      withText &&
        (address ? `Link: ${address}` : 'The text is too long for a link. Please attach it as a file.'),
    ];
    return `What happened?\n\nWhat did you expect?\n\n${facts.filter(Boolean).join('\n')}`;
  }
  const text = link === undefined ? '' : write(link);
  const issue = REPOSITORY && (newIssueAddress(REPOSITORY, text) ?? newIssueAddress(REPOSITORY, write()));
  const next = issue
    ? `Opening an issue sends this report to ${REPOSITORY}, where others can read it once you submit it.`
    : 'Copy this report, and send it to whoever runs this site.';
  const send = { class: 'button primary', href: issue, target: '_blank', rel: 'noreferrer' };
  return [
    h('p', { class: 'note report-about' }, `Nothing has left this page. ${next}`),
    sharesText.value &&
      h(
        'label',
        { class: 'report-choice' },
        h('input', { type: 'checkbox', checked: withText, onChange: () => setWithText(!withText) }),
        'Include my text, as a link',
      ),
    h(
      CopyField,
      { label: 'Report', value: text, copyLabel: 'Copy the report', primary: !issue, rows: 10 },
      issue && h('a', send, 'Open an issue'),
    ),
  ];
}
