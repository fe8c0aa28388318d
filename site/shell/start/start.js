// The first script, which runs before anything is painted and is small for that reason. It fetches
// the engine and the other scripts, and minds the page that the build drew until app.js takes it over.

import { launch } from '../../engine/launch.js';
import { opensAsBuilt } from './visit.js';

/** How long to wait for a first frame, which a tab in the background never has, in milliseconds. */
const PATIENCE = 500;

const marks = document.documentElement.dataset;
const waiting = new AbortController();
const options = { capture: true, signal: waiting.signal };
/** Only the last press is kept: a second on Run, out of impatience, would be Stop. @type {Element | undefined} */
let pressed;

function hideIfWrong() {
  marks.start = opensAsBuilt() ? 'shown' : 'hidden';
}

/** @param {MouseEvent} event */
function keepPress(event) {
  const target = /** @type {Element} */ (event.target);
  // Links and folds need no script.
  if (!target.closest('button, [data-target]')) return;
  event.preventDefault();
  pressed = target;
  marks.start = 'pressed';
}

/** @type {(tag: string, properties: object) => HTMLElement} */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function load() {
  const engine = launch();
  // The engine's client reports a failure, once it has arrived.
  engine.catch(() => {});
  globalThis.headStart = { engine, end };
  const [src, ...chunks] = SCRIPTS;
  document.head.append(
    element('script', { type: 'module', src, onerror: giveUp }),
    // Asking at once for all that the first screen imports spares round trips.
    ...chunks.map((href) => element('link', { rel: 'modulepreload', href })),
  );
}

function end() {
  waiting.abort();
  delete marks.start;
  return pressed;
}

function giveUp() {
  end();
  const textContent = 'Biplane could not be loaded. Reload the page to try again. Your text is kept.';
  document.body.replaceChildren(element('p', { className: 'notice', role: 'alert', textContent }));
}

hideIfWrong();
addEventListener('hashchange', hideIfWrong, options);
addEventListener('click', keepPress, options);

new Promise((resolve) => {
  addEventListener('DOMContentLoaded', () => {
    if (!opensAsBuilt()) return resolve(null);
    // Compiling takes every core of a small machine, so the figure is painted first.
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PATIENCE);
  });
}).then(load);
