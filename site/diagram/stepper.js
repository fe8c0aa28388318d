/**
 * The count that a stepper changes.
 * @template V
 * @typedef {{min: number, read: (vertex: V) => number, allows: (vertex: V) => boolean}} Counter
 */

/**
 * Computes the count that a press of + or − asks for. The plan lags behind quick presses, and does not
 * change if the engine rejects a count, so each press builds on the last one that no plan has shown yet.
 * @template {{name: string}} V
 */
export class Stepper {
  #counter;
  /** @type {{vertices: V[]} | undefined} */
  #plan;
  /** @type {Map<string, number[]>} */
  #pending = new Map();

  /** @param {Counter<V>} counter */
  constructor(counter) {
    this.#counter = counter;
  }

  /**
   * Records the latest plan. A count that no press asked for was typed, and clears the pending presses.
   * @param {{vertices: V[]}} plan
   */
  show(plan) {
    if (plan === this.#plan) return;
    this.#plan = plan;
    for (const [name, values] of this.#pending) {
      const vertex = this.#vertex(name);
      const shown = vertex ? values.lastIndexOf(this.#counter.read(vertex)) : -1;
      this.#pending.set(name, shown < 0 ? [] : values.slice(shown + 1));
    }
  }

  /**
   * @param {string} name
   * @param {number} by
   */
  press(name, by) {
    const { min, read, allows } = this.#counter;
    const vertex = this.#vertex(name);
    if (!vertex || !allows(vertex)) return undefined;
    const values = this.#pending.get(name) ?? [];
    const now = values.at(-1) ?? read(vertex);
    if (by < 0 && now <= min) return undefined;
    const next = Math.max(min, now) + by;
    this.#pending.set(name, [...values, next]);
    return next;
  }

  /** @param {string} name */
  #vertex(name) {
    return this.#plan?.vertices.find((v) => v.name === name);
  }
}
