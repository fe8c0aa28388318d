// The first script, which runs before anything is painted and is small for that reason. It starts
// the engine, and minds the page that the build drew until app.js takes it over.

import { launch } from '../engine/launch.js';
import { opensAsBuilt } from './visit.js';

const marks = document.documentElement.dataset;
const waiting = new AbortController();
const options = { capture: true, signal: waiting.signal };

function hideIfWrong() {
  marks.start = opensAsBuilt() ? 'shown' : 'hidden';
}
hideIfWrong();
addEventListener('hashchange', hideIfWrong, options);

/** Only the last press is kept: a second on Run, out of impatience, would be Stop. @type {Element | undefined} */
let pressed;
addEventListener(
  'click',
  (event) => {
    const target = /** @type {Element} */ (event.target);
    // Links and folds need no script.
    if (!target.closest('button, [data-target]')) return;
    event.preventDefault();
    pressed = target;
    marks.start = 'pressed';
  },
  options,
);

const engine = launch();
// The engine's client reports a failure, once it has arrived.
engine.catch(() => {});

globalThis.headStart = {
  engine,
  end() {
    waiting.abort();
    delete marks.start;
    return pressed;
  },
};
