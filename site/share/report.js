// "Report a problem": shows a report, to copy or to open as an issue in the repository that the build names.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { button } from '../ui/controls.js';
import { useLoaded } from '../ui/use-loaded.js';
import { CopyField } from './copy-field.js';
import { newIssueAddress } from './issue.js';
import { linkToScreen, sharesText } from './links.js';
import { Modal } from './modal.js';

/** @param {{message?: string}} props The message is the error that the page showed, if any. */
export function ReportLink({ message }) {
  const [open, setOpen] = useState(false);
  return [
    button('Report a problem', () => setOpen(true), { class: 'report-link', 'aria-haspopup': 'dialog' }),
    open && h(Report, { message, onClose: () => setOpen(false) }),
  ];
}

/** @param {{message?: string, onClose: () => void}} props */
function Report({ message, onClose }) {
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
  const report = link === undefined ? '' : write(link);
  const issue = REPOSITORY && (newIssueAddress(REPOSITORY, report) ?? newIssueAddress(REPOSITORY, write()));
  return h(
    Modal,
    { title: 'Report a problem', onClose },
    h(CopyField, { label: 'Report', value: report, copyLabel: 'Copy the report', primary: !issue, rows: 9 }),
    sharesText.value &&
      h(
        'label',
        { class: 'report-choice' },
        h('input', { type: 'checkbox', checked: withText, onChange: () => setWithText(!withText) }),
        'Include a link that contains your whole text',
      ),
    h(
      'p',
      { class: 'note' },
      'Nothing has left this page. ',
      issue
        ? `Opening an issue sends the report to ${REPOSITORY}, where others can read it once you submit it.`
        : 'Copy the report, and send it to whoever runs this site.',
    ),
    issue &&
      h(
        'a',
        { class: 'button primary report-send', href: issue, target: '_blank', rel: 'noreferrer' },
        'Open an issue',
      ),
  );
}
