// The entry point of embed.html, the only page that other sites may frame. Whoever frames it controls what
// the user sees around it, so it starts nothing that reads or writes saved work.

import { h, render } from 'preact';
import { startPlanning } from '../shell/planner.js';
import { isSupported, refuseBrowser } from '../shell/start/refuse.js';
import { startReplaying } from '../state/replay.js';
import { EmbeddedFigure } from './figure.js';
import { keepRunCurrent, openLink } from './link.js';

async function start() {
  // This page has no start.js to launch the engine early.
  globalThis.headStart = { end: () => undefined };
  addEventListener('hashchange', openLink);
  document.body.replaceChildren();
  render(h(EmbeddedFigure, null), document.body);
  await openLink();
  startPlanning();
  startReplaying();
  keepRunCurrent();
}

if (isSupported()) start();
else refuseBrowser();
