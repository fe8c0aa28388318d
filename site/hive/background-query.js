// Questions that may take the engine many seconds. They go to a worker of their own, so that planning
// keeps up with typing meanwhile, and Stop can end them without the loss of a plan or a run.

import { signal } from '@preact/signals';
import { Client, EngineError } from '../engine/client.js';
import { callerOf, engine, LONG_TIME_LIMIT } from '../engine/engine.js';
import { launch } from '../engine/launch.js';

const callAside = callerOf(new Client((module) => launch(module ?? engine.module)));

/**
 * One question at a time: a new one stops the last. An answer stays until the next arrives.
 * @template Question, Answer
 */
export class BackgroundQuery {
  busy = signal(false);
  /** The last answer, with the question that it is to. */
  answered = signal(/** @type {{question: Question, answer: Answer} | null} */ (null));
  /** Why the latest question has no answer. Its code is "canceled" after Stop. */
  failure = signal(/** @type {EngineError | null} */ (null));

  #work;
  /** @type {Question | undefined} */
  #question;
  /** @type {AbortController | undefined} */
  #controller;

  /** @param {(question: Question, call: Client['call']) => Promise<Answer>} work */
  constructor(work) {
    this.#work = work;
  }

  /** @param {Question} question */
  async ask(question) {
    this.drop();
    const controller = new AbortController();
    const options = { signal: controller.signal, interrupt: true, timeLimit: LONG_TIME_LIMIT };
    this.#controller = controller;
    this.#question = question;
    this.busy.value = true;
    try {
      const answer = await this.#work(question, (op, input) => callAside(op, input, options));
      if (this.#controller === controller) this.answered.value = { question, answer };
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (this.#controller === controller) this.failure.value = error;
    } finally {
      if (this.#controller === controller) this.busy.value = false;
    }
  }

  stop = () => this.#controller?.abort();

  retry = () => this.#question !== undefined && this.ask(this.#question);

  /** Gives up the latest question in silence. */
  drop() {
    this.stop();
    this.#controller = undefined;
    this.busy.value = false;
    this.failure.value = null;
  }

  /** Gives up the last answer too. */
  clear() {
    this.drop();
    this.answered.value = null;
  }
}
