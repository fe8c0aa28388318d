// Fails if the built site is over a size budget. CI runs this; the build itself only prints the sizes.

import { readdirSync, readFileSync } from 'node:fs';
import { describeWeight, FIRST_SCREEN_LIST, weigh } from './budgets.js';

const files = readdirSync('dist/site').map((path) => ({ path, contents: readFileSync(`dist/site/${path}`) }));
const weights = weigh(files, JSON.parse(readFileSync(FIRST_SCREEN_LIST, 'utf8')));
for (const weight of weights) console.log(describeWeight(weight));
if (weights.some(({ over }) => over)) process.exitCode = 1;
