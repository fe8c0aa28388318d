// What the build tells the service worker about a release.

import { createHash } from 'node:crypto';

/** @typedef {{path: string, contents: Uint8Array}} File */

/**
 * @param {File[]} hashed The files that are named for their content.
 * @param {(string | Uint8Array)[]} others The contents of the rest.
 * @returns {typeof RELEASE}
 */
export function describeRelease(hashed, others) {
  const files = hashed.map(({ path, contents }) => ({
    path,
    integrity: `sha256-${createHash('sha256').update(contents).digest('base64')}`,
  }));
  const hash = createHash('sha256').update(JSON.stringify(files));
  for (const contents of others) hash.update(contents);
  return { id: hash.digest('hex').slice(0, 12), files };
}
