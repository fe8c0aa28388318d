/** @import { Plan } from './types.js' */
import { isDeclared } from './labels.js';

/**
 * Works out what a press of a stepper asks for. The plan lags behind quick presses, and stays as it
 * was if the engine refuses a count, so a press builds on the last one that no plan has shown yet.
 */
export class Stepper {
  /** @type {Plan | undefined} */
  #plan;
  /** @type {Map<string, number[]>} */
  #pending = new Map();

  /**
   * Takes note of a plan. A count that nobody asked for here was typed, and ends what was pending.
   * @param {Plan} plan
   */
  show(plan) {
    if (plan === this.#plan) return;
    this.#plan = plan;
    for (const [name, values] of this.#pending) {
      const shown = values.lastIndexOf(this.#vertex(name)?.parallelism ?? -1);
      this.#pending.set(name, shown < 0 ? [] : values.slice(shown + 1));
    }
  }

  /**
   * @param {string} name
   * @param {number} by
   */
  press(name, by) {
    const vertex = this.#vertex(name);
    const values = this.#pending.get(name) ?? [];
    const now = values.at(-1) ?? vertex?.parallelism ?? 0;
    if (!vertex || !isDeclared(vertex) || (by < 0 && now <= 0)) return undefined;
    const next = Math.max(0, now) + by;
    this.#pending.set(name, [...values, next]);
    return next;
  }

  /** @param {string} name */
  #vertex(name) {
    return this.#plan?.vertices.find((v) => v.name === name);
  }
}
