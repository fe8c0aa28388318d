import { h } from 'preact';
import { useState } from 'preact/hooks';

/**
 * A collapsible section, whose children are not rendered until it is opened.
 * @param {{title: string, name?: string, children?: import('preact').ComponentChildren}} props
 */
export function Fold({ title, name, children }) {
  const [open, setOpen] = useState(false);
  return h(
    'details',
    { class: name, onToggle: (/** @type {ToggleEvent} */ event) => setOpen(event.newState === 'open') },
    h('summary', { class: 'label' }, title),
    open && children,
  );
}
