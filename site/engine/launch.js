// Starts the engine's worker. It imports nothing, so it can run before the rest of the page has loaded.

/** How long an engine may take to start once it is compiled, in milliseconds. */
const TIME_LIMIT = 20_000;

/** @typedef {{worker: Worker, module: WebAssembly.Module}} Launched */

/**
 * Its `detail` is the share of the engine that has arrived, or null once the download has ended. It is an
 * event on the window because start.js, which launches the first worker, is bundled apart from the page.
 */
export const DOWNLOAD_EVENT = 'engine-download';

/** @param {number | null} detail */
const announceDownload = (detail) => dispatchEvent(new CustomEvent(DOWNLOAD_EVENT, { detail }));

/**
 * Resolves to a worker that is ready for requests.
 * @param {WebAssembly.Module} [module] From an earlier worker. It saves a download and a compilation.
 * @returns {Promise<Launched>}
 */
export function launch(module) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(WORKER_FILE);
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let watchdog;
    /** @param {string} cause */
    function fail(cause) {
      clearTimeout(watchdog);
      worker.terminate();
      announceDownload(null);
      reject(new Error(cause));
    }
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? 'its script did not load');
    };
    worker.onmessage = ({ data }) => {
      if (data.crash !== undefined) return fail(data.crash);
      if (data.downloaded !== undefined) return announceDownload(data.downloaded);
      if (data.compiled) {
        announceDownload(null);
        watchdog = setTimeout(fail, TIME_LIMIT, 'it did not start in time');
        return;
      }
      clearTimeout(watchdog);
      resolve({ worker, module: data.started });
    };
    worker.postMessage(module ?? null);
  });
}
