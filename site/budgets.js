// What a first visit may download, in gzipped bytes. Every script counts as the first screen's.

import { gzipSync } from 'node:zlib';

const BUDGETS = [
  { name: 'The engine', suffix: '.wasm', limit: 2_500_000 },
  { name: 'The first screen’s JavaScript', suffix: '.js', limit: 300_000 },
];

/**
 * Weighs a site's files against each budget.
 * @param {{path: string, contents: Uint8Array}[]} files
 */
export function weigh(files) {
  return BUDGETS.map(({ name, suffix, limit }) => {
    const sizes = files
      .filter(({ path }) => path.endsWith(suffix))
      .map(({ contents }) => gzipSync(contents).length);
    const size = sizes.reduce((sum, n) => sum + n, 0);
    return { name, size, limit, over: size > limit };
  });
}
