// The Share dialog: the link, the exports and "Report a problem".

import { h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { stale } from '../state/current.js';
import { button } from '../ui/controls.js';
import { useLoaded } from '../ui/use-loaded.js';
import { exportAs, formats } from './exports.js';
import { isMasked, linkToText } from './links.js';
import { ReportLink } from './report.js';

/** @import { Format } from '../state/kind.js' */

export function Share() {
  const [open, setOpen] = useState(false);
  return [
    button('Share', () => setOpen(true), { class: 'share-button', 'aria-haspopup': 'dialog' }),
    open && h(Dialog, { onClose: () => setOpen(false) }),
  ];
}

/** @param {{onClose: () => void}} props */
function Dialog({ onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return h(
    'dialog',
    { ref: dialog, class: 'share', 'aria-labelledby': 'share-title', closedby: 'any', onClose },
    h(
      'div',
      { class: 'share-head' },
      h('h2', { id: 'share-title' }, 'Share'),
      button('Close', () => dialog.current?.close(), { class: 'quiet' }),
    ),
    h(Link, null),
    h(Exports, null),
    h(
      'p',
      { class: 'note share-foot' },
      h(ReportLink, null),
      ' opens a new issue on GitHub, and sends it a link that contains your text.',
    ),
  );
}

function Link() {
  const { value: link, error } = useLoaded(async () => (isMasked() ? location.href : linkToText()), []);
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [outcome, setOutcome] = useState('');
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link ?? '');
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser blocked copying. The link is selected, so you can copy it yourself.');
    }
  }
  const about = isMasked()
    ? 'It opens this exercise, and gives no answer away.'
    : 'It contains the text, the selection and the playhead. Nothing is uploaded, and it replaces nobody’s draft.';
  const selectAll = () => field.current?.select();
  const input = h('input', {
    ref: field,
    readOnly: true,
    value: link ?? '',
    'aria-label': 'Link',
    onFocus: selectAll,
  });
  return h(
    'div',
    null,
    h('h3', { class: 'label' }, 'Link'),
    error
      ? h('p', { class: 'note error', role: 'alert' }, error.message)
      : [
          h(
            'div',
            { class: 'share-link' },
            input,
            button('Copy', copy, { class: 'primary', disabled: !link }),
          ),
          h('p', { class: 'note' }, about, ' ', h('strong', { role: 'status' }, outcome)),
        ],
  );
}

function Exports() {
  const [failure, setFailure] = useState('');
  const [omitted, setOmitted] = useState(/** @type {string[]} */ ([]));
  /** @param {Format} format */
  function save(format) {
    setFailure('');
    setOmitted([]);
    exportAs(format).then(setOmitted, (error) => setFailure(error.message));
  }
  const items = formats().map((format) => {
    const saveButton = button(format.label, () => save(format), { disabled: stale.value });
    return h('li', null, saveButton, h('span', { class: 'note' }, format.about));
  });
  const omissions = omitted.map((sentence) => h('li', null, sentence));
  const problem = stale.value ? 'There is no plan to export until the text is fixed.' : failure;
  return h(
    'div',
    null,
    h('h3', { class: 'label' }, 'Export'),
    h('ul', { class: 'share-formats' }, items),
    h(
      'div',
      { class: 'share-omitted note', 'aria-live': 'polite' },
      omitted.length > 0 && [h('strong', null, 'Saved. Not carried over:'), h('ul', null, omissions)],
    ),
    h('p', { class: 'note error', role: 'alert' }, problem),
  );
}
