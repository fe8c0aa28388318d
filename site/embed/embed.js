// The entry point of embed.html, the only page that other sites may frame. Whoever frames it controls what
// the user sees around it, so it starts nothing that reads or writes saved work.

import { h, render } from 'preact';
import { startPlanning } from '../shell/planner.js';
import { isSupported, refuseBrowser } from '../shell/start/refuse.js';
import { startReplaying } from '../state/replay.js';
import { EmbeddedFigure } from './figure.js';
import { keepRunCurrent, openLink } from './link.js';

/** The views link to routes such as #/manual, which only the main page has. @param {MouseEvent} event */
function sendRouteToSite({ target }) {
  const link = target instanceof Element && target.closest('a[target="_blank"][href^="#/"]');
  if (link) link.setAttribute('href', `./${link.getAttribute('href')}`);
}

async function start() {
  // This page has no start.js to launch the engine early.
  globalThis.headStart = { end: () => undefined };
  addEventListener('hashchange', openLink);
  addEventListener('click', sendRouteToSite, { capture: true });
  document.body.replaceChildren();
  render(h(EmbeddedFigure, null), document.body);
  await openLink();
  startPlanning();
  startReplaying();
  keepRunCurrent();
}

if (isSupported()) start();
else refuseBrowser();
