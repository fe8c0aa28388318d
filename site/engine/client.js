// The client of the engine's worker. It sends one request at a time, so that a cancelled request can
// be dropped before it costs anything, and a crash is attributed to a single request.

import { parse, stringify } from './json.js';

/** @import { Diagnostic, Operations } from '../../build/engine.js' */

/** The default time limit of a call, in milliseconds. */
const TIME_LIMIT = 20_000;

/** A failed call. The code is the engine's own, or "crashed", "overran", "unloaded" or "canceled". */
export class EngineError extends Error {
  /** @param {{code: string, message: string, diagnostics?: Diagnostic[]}} error */
  constructor({ code, message, diagnostics = [] }) {
    super(message);
    this.code = code;
    this.diagnostics = diagnostics;
  }

  /** @returns {Diagnostic[]} The diagnostics, or the error itself if there are none. */
  get problems() {
    return this.diagnostics.length > 0
      ? this.diagnostics
      : [{ severity: 'error', code: this.code, message: this.message }];
  }

  /** Whether the engine itself failed, as opposed to rejecting the input. */
  get isEngineFailure() {
    return ['crashed', 'overran', 'unloaded', 'internal'].includes(this.code);
  }
}

/** @typedef {{completed: number, tasks: number}} Progress */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the call: it is never sent, or its reply is dropped.
 * @property {boolean} [interrupt] Makes the signal also terminate a worker that is running the call.
 * @property {number} [timeLimit] In milliseconds.
 * @property {(progress: Progress) => void} [onProgress] Receives a run's progress.
 */

/**
 * @typedef {object} Job
 * @property {number} tag
 * @property {string} request
 * @property {number} timeLimit
 * @property {CallOptions['onProgress']} onProgress
 * @property {(result: any) => void} resolve
 * @property {(error: EngineError) => void} reject
 */

export class Client {
  /** Called with null after each reply, or with the engine's failure. @type {(failure: EngineError | null) => void} */
  onHealth = () => {};

  #launch;
  /** Kept across restarts, which then cost no download and no compilation. @type {WebAssembly.Module | undefined} */
  #module;
  /** Set once the worker is ready for requests. @type {Worker | undefined} */
  #worker;
  #starting = false;
  /** @type {Job[]} */
  #queue = [];
  /** The job that the worker is running. @type {Job | undefined} */
  #job;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;
  #tags = 0;

  /** @param {typeof import('./launch.js').launch} launch */
  constructor(launch) {
    this.#launch = launch;
  }

  /** The compiled engine, once a worker has started. */
  get module() {
    return this.#module;
  }

  /**
   * @template {keyof Operations} Op
   * @param {Op} op
   * @param {Operations[Op]['input']} input
   * @param {CallOptions} [options]
   * @returns {Promise<Operations[Op]['result']>}
   */
  call(op, input, { signal, interrupt = false, timeLimit = TIME_LIMIT, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      const request = stringify({ op, input });
      const job = { tag: ++this.#tags, request, timeLimit, onProgress, resolve, reject };
      const cancel = () => {
        reject(new EngineError({ code: 'canceled', message: 'Stopped.' }));
        this.#queue = this.#queue.filter((other) => other !== job);
        if (interrupt && this.#job === job) {
          this.#stop();
          this.#advance();
        }
      };
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel, { once: true });
      this.#queue.push(job);
      this.#advance();
    });
  }

  #advance() {
    if (this.#job || this.#starting || this.#queue.length === 0) return;
    if (!this.#worker) return void this.#start();
    const job = /** @type {Job} */ (this.#queue.shift());
    this.#job = job;
    this.#watchdog = setTimeout(
      () => this.#fail('overran', `The engine gave no answer in ${job.timeLimit / 1000} seconds.`),
      job.timeLimit,
    );
    this.#worker.postMessage({ tag: job.tag, request: job.request });
  }

  async #start() {
    this.#starting = true;
    try {
      const { worker, module } = await this.#launch(this.#module);
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.#crash(event.message);
      };
      this.#worker = worker;
      this.#module = module;
      this.#starting = false;
      this.#advance();
    } catch (error) {
      this.#crash(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {{crash: string} | {progress: Progress} | {tag: number, reply: string}} message */
  #receive(message) {
    if ('crash' in message) return this.#crash(message.crash);
    if ('progress' in message) return this.#job?.onProgress?.(message.progress);
    if (message.tag !== this.#job?.tag) return;
    const { result, error } = parse(message.reply);
    // The engine recovered from a panic, and may have been left in any state.
    if (error?.code === 'internal') return this.#fail('internal', `The engine hit a bug (${error.message}).`);
    if (error) this.#job.reject(new EngineError(error));
    else this.#job.resolve(result);
    this.#job = undefined;
    this.onHealth(null);
    clearTimeout(this.#watchdog);
    this.#advance();
  }

  /** @param {string} cause */
  #crash(cause) {
    if (this.#worker) this.#fail('crashed', `The engine crashed (${cause}).`);
    else this.#fail('unloaded', `The engine could not be loaded (${cause}).`);
  }

  /**
   * Rejects the running job and starts a new worker. If the engine never started, it rejects all
   * queued jobs instead, and the next call tries again.
   * @param {string} code
   * @param {string} message
   */
  #fail(code, message) {
    const error = new EngineError({ code, message });
    const started = Boolean(this.#worker);
    const failed = started ? [this.#job] : this.#queue.splice(0);
    this.#stop();
    if (started) this.#start();
    for (const job of failed) job?.reject(error);
    this.onHealth(error);
  }

  #stop() {
    clearTimeout(this.#watchdog);
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#job = undefined;
    this.#starting = false;
  }
}
