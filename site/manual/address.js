// The manual's routes: #/manual is its first page, and #/manual/PAGE/ANCHOR a place on any page.

import { linkToManual, MANUAL } from '../state/routes.js';

export const FIRST_PAGE = 'README';

/** @type {(page: string, anchor?: string) => string} */
export const linkTo = (page, anchor) =>
  page === FIRST_PAGE && !anchor ? MANUAL : linkToManual(page, anchor);

/**
 * Also reads a path as GitHub writes it, such as "/manual/running.md#faults".
 * @param {string} route
 */
export function locate(route) {
  const [, , file = '', anchor = ''] = decode(route).split(/[/#]/);
  return { name: file.replace(/\.md$/, '') || FIRST_PAGE, anchor };
}

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A stray "%" names no page, which the screen reports.
  }
}
