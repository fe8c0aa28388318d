// The Web Worker. Its first message is the compiled engine, or null to have it fetched; each later
// one is a tagged request. The build prepends Go's wasm_exec.js.

/** @param {unknown} error */
const crashed = (error) => postMessage({ crash: error instanceof Error ? error.message : String(error) });

/** The minimum time between two progress reports, in milliseconds. */
const REPORT_INTERVAL = 50;
let reported = 0;

function isReportDue() {
  if (performance.now() - reported < REPORT_INTERVAL) return false;
  reported = performance.now();
  return true;
}

/**
 * 256 MiB. Go grows its memory in small steps, and each triggers the browser's garbage collector.
 * Reserving pages at the start avoids that, and they cost nothing until they are touched.
 */
const HEADROOM_PAGES = 4096;

/** @param {WebAssembly.Memory} memory */
function reserveHeadroom(memory) {
  try {
    memory.grow(HEADROOM_PAGES);
  } catch {
    // A device that is short of memory refuses. Go then asks for only what it needs.
  }
}

Object.assign(self, {
  /** @type {(completed: number, tasks: number) => void} */
  biplaneProgress(completed, tasks) {
    if (isReportDue()) postMessage({ progress: { completed, tasks } });
  },
});

/** @param {MessageEvent<{tag: number, request: string}>} event */
function answer({ data: { tag, request } }) {
  try {
    const reply = biplaneCall(request);
    // A call during which Go exits, as it does when memory runs out, returns nothing.
    if (typeof reply !== 'string') throw new Error('it exited, most likely for lack of memory');
    postMessage({ tag, reply });
  } catch (error) {
    crashed(error);
  }
}

/** Reports the share of the engine that has arrived. @param {Response} response */
function reportDownload({ body }) {
  let received = 0;
  /** @param {Uint8Array} chunk */
  function write(chunk) {
    received += chunk.length;
    if (isReportDue()) postMessage({ downloaded: Math.min(1, received / ENGINE_BYTES) });
  }
  // The compilation fails with the same error, and reports it.
  return body?.pipeTo(new WritableStream({ write })).catch(() => {});
}

async function compile() {
  const response = await fetch(ENGINE_FILE);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const downloading = reportDownload(response.clone());
  // Streaming needs the right media type, which not every static host sends.
  const module = await (response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()));
  await downloading;
  return module;
}

self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module | null>} */ { data }) => {
  try {
    const module = data ?? (await compile());
    postMessage({ compiled: true });
    const go = new Go();
    // Go has one thread in wasm, so a concurrent garbage collection would last until the call returns.
    // It would free nothing during a long run, and slow every pointer write.
    go.env = { GODEBUG: 'gcstoptheworld=1' };
    const instance = await WebAssembly.instantiate(module, go.importObject);
    reserveHeadroom(/** @type {WebAssembly.Memory} */ (instance.exports.mem));
    go.run(instance).catch(crashed);
    self.onmessage = answer;
    postMessage({ started: module });
  } catch (error) {
    crashed(error);
  }
};
