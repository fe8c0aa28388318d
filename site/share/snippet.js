// The HTML that embeds a link's figure in another page.

import { withoutJob } from '../state/routes.js';

/** In CSS pixels. The frame narrows with the page that it is in. */
export const SMALL_FRAME = { width: 640, height: 480 };
export const LARGE_FRAME = { width: 960, height: 640 };

/** @param {string} text */
const escapeAttribute = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The address of the figure-only page for a link. @param {string} link */
export const embedAddress = (link) =>
  new URL(`embed.html#${withoutJob(new URL(link).hash.slice(1))}`, link).href;

/** @type {(address: string, title: string, size: typeof SMALL_FRAME) => string} */
export const snippet = (address, title, { width, height }) =>
  `<iframe title="${escapeAttribute(`Biplane: ${title}`)}" width="${width}" height="${height}" ` +
  `style="max-width:100%;border:0" loading="lazy" src="${escapeAttribute(address)}"></iframe>`;
