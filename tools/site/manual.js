// Renders docs/ for the site.

/**
 * @param {(name: string, contents?: Uint8Array) => string} add Adds a file to the site, and returns its hashed name.
 * @returns {Record<string, unknown>} Constants for the page's code.
 */
export const buildManual = (add) => ({});
