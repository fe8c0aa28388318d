// Share: the link, the exports and the way to report a problem.

import { Fragment, h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLoaded } from '../course/loaded.js';
import { stale } from '../state.js';
import { exportAs, formats } from './exports.js';
import { isMasked, linkToText } from './links.js';
import { ReportLink } from './report.js';

export function Share() {
  const [open, setOpen] = useState(false);
  return h(
    Fragment,
    null,
    h(
      'button',
      { type: 'button', class: 'share-button', 'aria-haspopup': 'dialog', onClick: () => setOpen(true) },
      'Share',
    ),
    open && h(Dialog, { onClose: () => setOpen(false) }),
  );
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
      h('button', { type: 'button', class: 'quiet', onClick: () => dialog.current?.close() }, 'Close'),
    ),
    h(Link, null),
    h(Exports, null),
    h(
      'p',
      { class: 'note share-foot' },
      h(ReportLink, null),
      ' opens a new issue on GitHub, and sends it a link that holds your text.',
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
      setOutcome('The browser would not copy it. It is selected, so that you can.');
    }
  }
  const about = isMasked()
    ? 'It opens this exercise, and gives no answer away.'
    : 'It holds the text, the selection and the playhead. Nothing is uploaded, and it replaces nobody’s draft.';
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
            h('input', {
              ref: field,
              readOnly: true,
              value: link ?? '',
              'aria-label': 'Link',
              onFocus: () => field.current?.select(),
            }),
            h('button', { type: 'button', class: 'primary', disabled: !link, onClick: copy }, 'Copy'),
          ),
          h('p', { class: 'note' }, about, ' ', h('strong', { role: 'status' }, outcome)),
        ],
  );
}

function Exports() {
  const [failure, setFailure] = useState('');
  const [omitted, setOmitted] = useState(/** @type {string[]} */ ([]));
  /** @param {import('./exports.js').Format} format */
  function save(format) {
    setFailure('');
    setOmitted([]);
    exportAs(format).then(setOmitted, (error) => setFailure(error.message));
  }
  return h(
    'div',
    null,
    h('h3', { class: 'label' }, 'Export'),
    h(
      'ul',
      { class: 'share-formats' },
      formats().map((format) =>
        h(
          'li',
          null,
          h('button', { type: 'button', disabled: stale.value, onClick: () => save(format) }, format.label),
          h('span', { class: 'note' }, format.about),
        ),
      ),
    ),
    h(
      'div',
      { class: 'share-omitted note', 'aria-live': 'polite' },
      omitted.length > 0 && [
        h('strong', null, 'Saved. Not carried over:'),
        h(
          'ul',
          null,
          omitted.map((sentence) => h('li', null, sentence)),
        ),
      ],
    ),
    h(
      'p',
      { class: 'note error', role: 'alert' },
      stale.value ? 'There is no plan to export until the text is mended.' : failure,
    ),
  );
}
