import assert from 'node:assert/strict';
import test from 'node:test';
import { decodeFile } from './decode.js';

test('a file reads the same however it was saved', () => {
  const clean = 'name: 日本 😀\nvertices: []\n';
  const windows = `\ufeff${clean.replaceAll('\n', '\r\n')}`;
  const saved = [
    Buffer.from(clean),
    Buffer.from(clean.replaceAll('\n', '\r')),
    Buffer.from(windows),
    Buffer.from(windows, 'utf16le'),
    Buffer.from(windows, 'utf16le').swap16(),
  ];
  for (const bytes of saved) assert.equal(decodeFile(bytes), clean);
});
