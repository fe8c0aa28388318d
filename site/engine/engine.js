// The page's engine: the wasm in a Web Worker.

import { Client } from './client.js';

export const engine = new Client({
  compile: async () => {
    const response = await fetch(new URL(ENGINE_FILE, import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Streaming needs the right media type, which not every static host sends.
    return response.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },
  spawn: () => new Worker(new URL(WORKER_FILE, import.meta.url)),
});

/** Asks the engine. The promise is rejected with an EngineError. */
export const call = engine.call.bind(engine);
