// Asks the engine what kind of text or file the user has given the page.

import { call } from '../engine/engine.js';
import { decodeFile } from './decode.js';

/** How much of a text is read to detect its kind, in bytes or characters. */
export const DETECT_LENGTH = 2 << 20;

/** Returns "dag", "pipeline", "import" or "unknown". @param {string} text */
export async function detect(text) {
  const detection = await call('detect', { text }).catch(() => null);
  return detection?.content ?? 'unknown';
}

/** @param {File} file */
export async function detectFile(file) {
  const start = file.slice(0, DETECT_LENGTH);
  return detect(decodeFile(new Uint8Array(await start.arrayBuffer().catch(() => []))));
}
