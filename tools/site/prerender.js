// Renders the first screen at build time, with the page's own views.
//
// The opening figure flows down in a narrow pane and to the right in a wide one, and only the browser knows
// which it has. The page therefore contains a static copy (a "still") of each, and a container query picks one.

import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { NARROW } from '../../site/dag/figure/layout/layout.js';
import { AssumedSize } from '../../site/diagram/space.js';
import { opening } from '../../site/engine/opening.js';
import { Page } from '../../site/shell/page.js';
import { showOpeningPlan } from '../../site/shell/planner.js';
import { draft } from '../../site/state/documents.js';

const HEIGHT = 600;
/** How much wider a figure is than its viewport, as in frame.css. */
const MARGINS = 16;
const STILLS = [
  { width: NARROW - 1, hiddenIf: `width>=${NARROW + MARGINS}px` },
  { width: 2 * NARROW, hiddenIf: `width<${NARROW + MARGINS}px` },
];

const VIEWPORT = /<div class="fig-viewport.*?<\/div>/s;

/** @param {number} width */
const pageAt = (width) => renderToString(h(AssumedSize, { value: { width, height: HEIGHT } }, h(Page, null)));

/** Returns the contents of the body, and the styles that choose among its stills. */
export function prerender() {
  draft.value = { ...draft.value, text: opening.examples[0].text };
  showOpeningPlan();

  const stills = STILLS.map(({ width, hiddenIf }) => {
    const [viewport] = pageAt(width).match(VIEWPORT) ?? [];
    if (!viewport) throw new Error('The opening figure is missing.');
    const attribute = `data-still="${width} ${HEIGHT}"`;
    return {
      markup: viewport.replace('<div', `<div ${attribute}`),
      style: `@container (${hiddenIf}){[${attribute}]{display:none}}`,
    };
  });
  return {
    body: pageAt(STILLS[1].width).replace(VIEWPORT, () => stills.map(({ markup }) => markup).join('')),
    styles: stills.map(({ style }) => style).join(''),
  };
}
