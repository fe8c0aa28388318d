// The first script. It blocks the first paint, so it is small. It fetches the engine and the other
// scripts, and records presses on the prerendered page until app.js hydrates it.

import { launch } from '../../engine/launch.js';
import { isSupported, refuseBrowser, refuseFrame } from './refuse.js';
import { matchesPrerender } from './visit.js';

/** How long to wait for the first frame, which a background tab never gets, in milliseconds. */
const FRAME_TIMEOUT = 500;

const { dataset } = document.documentElement;
const waiting = new AbortController();
const options = { capture: true, signal: waiting.signal };
/** Only the last press is replayed, because a second press on Run would be Stop. @type {Element | undefined} */
let pressed;

function showOrHide() {
  dataset.start = matchesPrerender() ? 'shown' : 'hidden';
}

/** @param {MouseEvent} event */
function recordPress(event) {
  const target = /** @type {Element} */ (event.target);
  // Links and details elements need no script.
  if (!target.closest('button, [data-target]')) return;
  event.preventDefault();
  pressed = target;
  dataset.start = 'pressed';
}

/** @type {(tag: string, properties: object) => HTMLElement} */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Requests a file before a script asks for it, which saves round trips. Resolves once it has arrived or failed.
 * @param {object} link The properties of a link element.
 */
const preload = (link) =>
  new Promise((resolve) =>
    document.head.append(element('link', { ...link, onload: resolve, onerror: resolve })),
  );

function load() {
  const [src, ...chunks] = SCRIPTS.app;
  const isCourse = location.hash.startsWith('#/course');
  const links = [...new Set([...chunks, ...(isCourse ? SCRIPTS.course : SCRIPTS.editor)])];
  const arrived = links.map((href) => preload({ rel: 'modulepreload', href }));
  if (isCourse) {
    const href = `course.json?release=${dataset.release}`;
    arrived.push(preload({ rel: 'preload', as: 'fetch', crossOrigin: 'anonymous', href }));
  }
  // A lesson can be read without the engine, whose download would slow the lesson's own.
  const engine = isCourse ? Promise.all(arrived).then(() => launch()) : launch();
  // The engine's client reports a failure, once app.js has loaded.
  engine.catch(() => {});
  globalThis.headStart = { engine, end };
  document.head.append(element('script', { type: 'module', src, onerror: showFailure }));
}

function end() {
  waiting.abort();
  delete dataset.start;
  return pressed;
}

function showFailure() {
  end();
  const textContent = 'Biplane could not be loaded. Reload the page to try again. Your text is kept.';
  document.body.replaceChildren(element('p', { className: 'notice', role: 'alert', textContent }));
}

function start() {
  showOrHide();
  addEventListener('hashchange', showOrHide, options);
  addEventListener('click', recordPress, options);

  new Promise((resolve) => {
    addEventListener('DOMContentLoaded', () => {
      if (!matchesPrerender()) return resolve(null);
      // Compiling takes every core of a small machine, so the figure is painted first.
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, FRAME_TIMEOUT);
    });
  }).then(load);
}

if (self !== top) refuseFrame();
else if (isSupported()) start();
else refuseBrowser();
