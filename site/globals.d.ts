// What tools/site/build.js defines while it bundles.

declare const ENGINE_FILE: string;
declare const REFERENCE_FILE: string;
declare const WORKER_FILE: string;
/** The JSON of an Opening, as a string, so that large counts stay exact. */
declare const OPENING: string;
/** The JSON Schema of a pipeline, as a string. */
declare const PIPELINE_SCHEMA: string;
/** Only start.js has this: the page's script, and then all that the first screen imports. */
declare const SCRIPTS: string[];
/** Only the service worker has this. */
declare const RELEASE: { id: string; files: { path: string; integrity: string }[] };

// What shell/start/start.js leaves for the rest of the page.

declare var headStart: {
  /** The first worker, until the client takes it. */
  engine?: Promise<import('./engine/launch.js').Launched>;
  /** Stops minding the page, and returns what was last pressed. */
  end(): Element | undefined;
};

// What Go's wasm_exec.js and the engine define inside the worker.

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function biplaneCall(request: string): string | undefined;
