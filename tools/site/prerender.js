// Renders the first screen at build time, with the page's own views.
//
// A figure's layout depends on its width, which only the browser knows. The page therefore contains a
// static copy (a "still") of each possible layout, and container queries show the one that fits.

import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { AssumedWidth } from '../../site/diagram/space.js';
import { opening } from '../../site/engine/opening.js';
import { Page } from '../../site/shell/page.js';
import { showOpeningPlan } from '../../site/shell/planner.js';
import { draft } from '../../site/state/documents.js';

/** The range of figure widths that get a still. Above it, only the margins grow. */
const [MIN_WIDTH, MAX_WIDTH] = [280, 1200];
/** In a shorter window the figure may need its zoom controls, so it is left to the script. */
const MIN_HEIGHT = 480;

const VIEWPORT = /<div class="fig-viewport.*?<\/svg><\/div>/s;
/** The transform that centres a drawing in its viewport. */
const MARGIN = / translate\([1-9]\d* 0\) scale/;

/** @param {number} width */
const pageAt = (width) => renderToString(h(AssumedWidth, { value: width }, h(Page, null)));

/** Returns each distinct drawing, with the smallest width that produces it. */
function findStills() {
  const stills = [];
  let last = '';
  for (let width = MIN_WIDTH; width <= MAX_WIDTH; width++) {
    const [markup] = pageAt(width).match(VIEWPORT) ?? [];
    if (!markup || markup.includes('is-oversize')) {
      throw new Error(`The opening figure is missing, or does not fit ${width} × ${MIN_HEIGHT} pixels.`);
    }
    const drawing = markup.replace(MARGIN, '');
    if (drawing !== last) stills.push({ width, markup });
    last = drawing;
  }
  return stills;
}

/** Returns the contents of the body, and the styles that choose among its stills. */
export function prerender() {
  Object.assign(globalThis, { window: { innerHeight: MIN_HEIGHT } });
  draft.value = { ...draft.value, text: opening.examples[0].text };
  showOpeningPlan();

  const stills = findStills();
  const queries = stills.map(({ width, markup }, i) => {
    const range = `(width>=${width}px)${i + 1 < stills.length ? ` and (width<${stills[i + 1].width}px)` : ''}`;
    const centred = MARGIN.test(markup) ? `;width:${width}px;margin-inline:auto` : '';
    return `@container ${range}{.fig>[data-still="${width}"]{display:block${centred}}}`;
  });
  const all = stills.map(({ width, markup }) => markup.replace('<div', `<div data-still="${width}"`));
  return {
    body: pageAt(MAX_WIDTH).replace(VIEWPORT, () => all.join('')),
    styles: `@media (height>=${MIN_HEIGHT}px){${queries.join('')}}`,
  };
}
