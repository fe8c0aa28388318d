// Does what "biplane call" does, with the built engine.wasm in the folder that it is given.
// With --probe it reports on the module itself. With --starve it leaves the engine no memory to grow into.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { runInThisContext } from 'node:vm';

const [folder, mode] = process.argv.slice(2);
runInThisContext(readFileSync(join(folder, 'wasm_exec.js'), 'utf8'));
const go = new Go();
go.env = { GODEBUG: 'gcstoptheworld=1' }; // as the page does
const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'engine.wasm')), go.importObject);
if (mode !== '--starve') instance.exports.mem.grow(4096); // as the page does
go.run(instance);
if (mode === '--starve') {
  growFully(instance.exports.mem);
  go.mem = new DataView(instance.exports.mem.buffer); // growing detached the old buffer
}

if (mode === '--probe') {
  const codes = [[], [7], [null], ['{}', '{}']].map((args) => JSON.parse(biplaneCall(...args)).error.code);
  console.log(JSON.stringify({ codes, mebibytes: growFully(instance.exports.mem) / 2 ** 20 }));
} else {
  for await (const line of createInterface({ input: process.stdin })) console.log(biplaneCall(line));
}

/** Returns the most bytes that the memory will take. They are reserved, never touched. */
function growFully(memory) {
  for (let pages = 2 ** 15; pages >= 1; pages /= 2) {
    try {
      memory.grow(pages);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return memory.buffer.byteLength;
}
