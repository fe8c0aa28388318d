// Loaded on demand, with only the part of fflate that it uses.

import { strToU8, zipSync } from 'fflate';

/** @param {{path: string, text: string}[]} files */
export const zip = (files) =>
  zipSync(Object.fromEntries(files.map(({ path, text }) => [path, strToU8(text)])));
