// Builds embed.html, the figure-only page. It shares the engine's files with the site, but no script.

import { readPage } from './html.js';

/**
 * @param {(entry: string, options?: import('esbuild').BuildOptions) => Promise<string>} bundle Adds a bundle
 * to the site, and returns its hashed name.
 * @param {Record<string, string>} define The constants of the page's code.
 * @param {string} icon The icon's hashed name.
 */
export async function buildEmbed(bundle, define, icon) {
  const assets = {
    'embed.js': await bundle('site/embed/embed.js', { format: 'esm', define }),
    'embed.css': await bundle('site/embed/embed.css'),
    'icon.svg': icon,
  };
  const page = readPage('site/embed/embed.html', assets);
  return { path: 'embed.html', contents: Buffer.from(page) };
}
