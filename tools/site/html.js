import { readFileSync } from 'node:fs';

/**
 * Reads a page, and points it at the hashed names of its files.
 * @param {string} path
 * @param {Record<string, string>} assets The hashed names, by the names that the page uses.
 */
export const readPage = (path, assets) =>
  Object.entries(assets).reduce(
    (html, [name, hashed]) => html.replace(`"${name}"`, `"${hashed}"`),
    readFileSync(path, 'utf8'),
  );
