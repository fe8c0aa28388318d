// What the specs of the figure and of its overview share.

import { figure } from './page.js';

/** @import { Locator, Page } from '@playwright/test' */

/**
 * @param {Record<string, number>} vertices Task counts by name.
 * @param {[from: string, to: string, movement?: string][]} edges
 */
export const dag = (vertices, edges, more = {}) =>
  JSON.stringify({
    vertices: Object.entries(vertices).map(([name, parallelism]) => ({ name, parallelism })),
    edges: edges.map(([from, to, movement = 'scatter-gather']) => ({ from, to, movement })),
    ...more,
  });

/** @param {Locator} locator */
export async function boxOf(locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not drawn.`);
  return box;
}

/** @param {Locator} locator */
export async function centreOf(locator) {
  const { x, y, width, height } = await boxOf(locator);
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Returns the labels that are too small or overlapping, as the browser laid them out.
 * @param {Page} page
 */
export const illegibleLabels = (page) =>
  figure(page).evaluate((svg) => {
    const texts = [...svg.querySelectorAll('text')].map((text) => ({
      text,
      box: text.getBoundingClientRect(),
    }));
    /** @type {(a: DOMRect, b: DOMRect) => boolean} Line boxes are taller than their letters. */
    const overlap = (a, b) =>
      Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    return texts.flatMap(({ text, box }, i) => {
      const { a, b } = text.getScreenCTM() ?? { a: 0, b: 0 };
      const small = Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < 11.99;
      const covered = texts.slice(0, i).some((other) => overlap(box, other.box));
      return small || covered ? [text.textContent] : [];
    });
  });
