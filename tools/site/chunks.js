// How the page's code is split into files.

import { basename, join, relative, resolve } from 'node:path';

const NAMESPACE = 'lazy';

/**
 * esbuild makes a chunk for each set of entry points that share some code, which would cut the first screen
 * into 40 files. If every lazily imported module also imports the page, all of the page's code is in one.
 * @param {string} page The page's entry point.
 * @returns {import('esbuild').Plugin}
 */
export const keepInOneChunk = (page) => ({
  name: 'keep-in-one-chunk',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import'
        ? { namespace: NAMESPACE, path: relative('.', join(resolveDir, path)) }
        : null,
    );
    onLoad({ namespace: NAMESPACE, filter: /./ }, ({ path }) => ({
      contents: `import ${specifier(page)}; export * from ${specifier(path)};`,
      resolveDir: '.',
    }));
  },
});

const specifier = (/** @type {string} */ path) => JSON.stringify(resolve(path));

/**
 * The chunk of an entry point or a lazily imported module, and then those that it imports, directly or not.
 * @param {Record<string, {entryPoint?: string, imports: {path: string, kind: string}[]}>} outputs As in
 * esbuild's metafile.
 * @param {string} entry
 */
export function chunksOf(outputs, entry) {
  const names = [entry, `${NAMESPACE}:${entry}`];
  const found = new Set(
    Object.keys(outputs).filter((path) => names.includes(outputs[path].entryPoint ?? '')),
  );
  for (const importer of found) {
    for (const { path, kind } of outputs[importer].imports) if (kind === 'import-statement') found.add(path);
  }
  return [...found].map((path) => basename(path));
}
