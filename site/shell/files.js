// Opening, dropping and saving files.

import { inputsOf, offerData } from '../dag/data-files.js';
import { areForJob, sendFiles } from '../hive/lazy.js';
import { decodeFile } from '../state/decode.js';
import { activeDocument } from '../state/documents.js';
import { notify } from '../state/notices.js';
import { openText } from '../state/saved-documents.js';
import { count } from '../ui/format.js';

/** Spares the tab from reading a huge file. The engine's own limit on a DAG file is lower. */
const MAX_BYTES = 16 << 20;

/**
 * Whether a file holds records. Its name says so, or else it is plain text that is no DAG file.
 * @param {File} file
 */
async function isData(file) {
  if (/\.(csv|tsv|jsonl|ndjson)$/i.test(file.name)) return true;
  if (/\.(ya?ml|json)$/i.test(file.name) || !(await inputsOf(activeDocument.peek().text))?.length)
    return false;
  const bytes = file.size <= MAX_BYTES && (await file.arrayBuffer().catch(() => null));
  return !bytes || !(await inputsOf(decodeFile(new Uint8Array(bytes))));
}

/**
 * Only an import takes more than the first file.
 * @param {File[]} files
 */
async function openFiles(files) {
  const [file] = files;
  if (!file) return;
  if (await areForJob(files)) return sendFiles(files);
  if (await isData(file)) return offerData(file);
  if (file.size > MAX_BYTES) {
    return notify('file', {
      text: `${file.name} has ${count(file.size)} bytes, too many for a DAG file. It was not opened.`,
    });
  }
  const bytes = await file.arrayBuffer().catch(() => null);
  notify('file', bytes ? null : { text: `${file.name} could not be read. Is it a folder?` });
  if (bytes) openText(file.name, decodeFile(new Uint8Array(bytes)));
}

export function chooseFile() {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => openFiles([...(input.files ?? [])]);
  input.click();
}

/** Opens a file that is dropped anywhere on the page. */
export function acceptDrops() {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  });
}
