// Asks the engine what kind of text or file the user has given the page.

import { call } from '../engine/engine.js';
import { decodeFile } from './decode.js';

/** How much of a text is read to detect its kind, in bytes or characters. */
export const DETECT_LENGTH = 2 << 20;

/** @param {string} text */
const examine = (text) => call('detect', { text }).catch(() => null);

/** Returns "dag", "pipeline", "import" or "unknown". @param {string} text */
export const detect = async (text) => (await examine(text))?.content ?? 'unknown';

/**
 * Returns the engine's Detection of the start of a file, or null if the engine fails.
 * @param {File} file
 */
export async function examineFile(file) {
  const start = await file
    .slice(0, DETECT_LENGTH)
    .arrayBuffer()
    .catch(() => []);
  return examine(decodeFile(new Uint8Array(start)));
}

/** Like `detect`, for a file. @param {File} file */
export const detectFile = async (file) => (await examineFile(file))?.content ?? 'unknown';
