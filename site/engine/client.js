// The client of the engine's worker. It sends one request at a time, so that a request which is no
// longer wanted can be dropped before it costs anything, and a failure has one request to blame.

import { parse, stringify } from './json.js';

/** @import { Diagnostic, Operations } from '../../build/engine.js' */

/** How long a call may take unless it says otherwise, in milliseconds. */
const TIME_LIMIT = 20_000;

/** Why a call gave no result: the engine's own code, or "crashed", "overran", "unloaded" or "canceled". */
export class EngineError extends Error {
  /** @param {{code: string, message: string, diagnostics?: Diagnostic[]}} error */
  constructor({ code, message, diagnostics = [] }) {
    super(message);
    this.code = code;
    this.diagnostics = diagnostics;
  }

  /**
   * The diagnostics, or the error itself as one if it has no place in the text.
   * @returns {Diagnostic[]}
   */
  get problems() {
    return this.diagnostics.length > 0
      ? this.diagnostics
      : [{ severity: 'error', code: this.code, message: this.message }];
  }

  /** Whether the engine broke down, as opposed to refusing the input. */
  get breakdown() {
    return ['crashed', 'overran', 'unloaded', 'internal'].includes(this.code);
  }
}

/** @typedef {{completed: number, tasks: number}} Progress */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the call: it is never sent, or its reply is dropped.
 * @property {boolean} [interrupt] Makes the signal also stop an engine that is at work on the call.
 * @property {number} [timeLimit] In milliseconds.
 * @property {(progress: Progress) => void} [onProgress] Hears how far a run has got.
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
  /** Hears of each answer, with null, and of each breakdown. @type {(breakdown: EngineError | null) => void} */
  onHealth = () => {};

  #launch;
  /** Kept across restarts, which then cost no download and no compilation. @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {'stopped' | 'starting' | 'started'} */
  #phase = 'stopped';
  /** @type {Job[]} */
  #queue = [];
  /** The job that the worker is at. @type {Job | undefined} */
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
      const job = {
        tag: ++this.#tags,
        request: stringify({ op, input }),
        timeLimit,
        onProgress,
        resolve,
        reject,
      };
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
    if (this.#job || this.#queue.length === 0) return;
    if (this.#phase === 'stopped') this.#start();
    if (this.#phase !== 'started') return;
    const job = /** @type {Job} */ (this.#queue.shift());
    this.#job = job;
    this.#watchdog = setTimeout(
      () => this.#fail('overran', `The engine gave no answer in ${job.timeLimit / 1000} seconds.`),
      job.timeLimit,
    );
    this.#worker?.postMessage({ tag: job.tag, request: job.request });
  }

  async #start() {
    this.#phase = 'starting';
    try {
      const { worker, module } = await this.#launch(this.#module);
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.#crash(event.message);
      };
      this.#worker = worker;
      this.#module = module;
      this.#phase = 'started';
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
    if (error?.code === 'internal') return this.#fail('internal', `The engine met a bug (${error.message}).`);
    if (error) this.#job.reject(new EngineError(error));
    else this.#job.resolve(result);
    this.#job = undefined;
    this.onHealth(null);
    clearTimeout(this.#watchdog);
    this.#advance();
  }

  /** @param {string} cause */
  #crash(cause) {
    if (this.#phase === 'started') this.#fail('crashed', `The engine crashed (${cause}).`);
    else this.#fail('unloaded', `The engine could not be loaded (${cause}).`);
  }

  /**
   * Blames the job at hand and starts a new worker. If the engine never started, it blames all
   * jobs and leaves the next try to the next call.
   * @param {string} code
   * @param {string} message
   */
  #fail(code, message) {
    const error = new EngineError({ code, message });
    const started = this.#phase === 'started';
    const blamed = started ? [this.#job] : this.#queue.splice(0);
    this.#stop();
    if (started) this.#start();
    for (const job of blamed) job?.reject(error);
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
    this.#phase = 'stopped';
  }
}
