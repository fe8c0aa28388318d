// The start of the page, and of all that keeps its state in step.

import { h } from 'preact';
import { keepFocus } from './focus.js';
import { keepForOffline } from './offline/register.js';
import { Page } from './page.js';
import { startPlanning } from './planner.js';
import { stopRunOnEdit } from './runner.js';
import { followLinks } from './share/links.js';
import { acceptDrops } from './sheets/files.js';
import { startSheets } from './sheets/sheets.js';
import { takeOver } from './start/take-over.js';
import { route } from './state.js';
import { startReplaying } from './timeline/replay.js';

const readRoute = () => {
  route.value = location.hash.slice(1);
};
addEventListener('hashchange', readRoute);
readRoute();

startSheets();
acceptDrops();
startPlanning();
stopRunOnEdit();
startReplaying();
followLinks();
keepFocus();
keepForOffline();
takeOver(h(Page, null));
