/**
 * Returns a file's text without a byte order mark, and with "\n" line endings. The engine decides
 * whether it is a DAG file, or text at all.
 * @param {Uint8Array} bytes
 */
export function decodeFile(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}

/**
 * Returns a file's bytes in base64, as the engine's JSON takes them.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = reject;
    reader.readAsDataURL(file.slice());
  });
