// Terms: links to the glossary and the table of settings, whose definitions open in place.

import { h } from 'preact';
import { offerReload } from '../state/notices.js';
import { linkToManual } from '../state/routes.js';
import { breakable } from './names.js';

/**
 * The click handler of a term, or of an element that contains terms. With a modifier key, a term is an
 * ordinary link.
 * @param {MouseEvent} event
 */
export function showDefinition(event) {
  const term = /** @type {Element} */ (event.target).closest('a.term');
  if (!(term instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  import('./definition.js')
    .then(({ openDefinition }) => openDefinition(term))
    .catch(() => offerReload('definition', 'The definition could not be loaded.'));
}

/** @type {(href: string, text: import('preact').ComponentChildren) => import('preact').VNode<any>} */
const termLink = (href, text) =>
  h('a', { class: 'term', href, 'aria-haspopup': 'dialog', onClick: showDefinition }, text);

/**
 * Never put one inside a button, a summary or another link.
 * @param {{of: string, children?: import('preact').ComponentChildren}} props `of` is an anchor of docs/glossary.md.
 */
export const Term = ({ of, children }) => termLink(linkToManual('glossary', of), children);

/**
 * A setting's key. It is a term if docs/settings.md lists it.
 * @param {{name: string}} props
 */
export function SettingName({ name }) {
  const code = h('code', null, breakable(name));
  return DOCUMENTED_SETTINGS.split(' ').includes(name)
    ? termLink(linkToManual('settings', name), code)
    : code;
}
