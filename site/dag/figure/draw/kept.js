// An edit leaves most of a drawing as it was, so a part is drawn anew only when its looks change.

import { Component, h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';

/** @import { ComponentChild } from 'preact' */
/** @import { DagScene } from '../types.js' */

/** @type {WeakMap<DagScene, unknown[]>} */
const moods = new WeakMap();

/**
 * All of a scene but its links, as values that stay equal for as long as it draws the same.
 * @param {DagScene} scene
 */
function moodOf(scene) {
  let mood = moods.get(scene);
  if (!mood) {
    const { axes, selection, focus, lit, problems, links, routes, ...steady } = scene;
    const marks = Array.from(problems, ([path, { severity, message }]) => [path, severity, message]);
    mood = [JSON.stringify([axes, selection, focus, lit && [...lit], marks]), ...Object.values(steady)];
    moods.set(scene, mood);
  }
  return mood;
}

/** @typedef {{draw: () => ComponentChild, causes: unknown[]}} KeptProps */

/**
 * Preact walks even elements that are memoized. Only a component can be skipped.
 * @extends {Component<KeptProps>}
 */
export class Kept extends Component {
  /** @param {KeptProps} next */
  shouldComponentUpdate(next) {
    return next.causes.some((cause, i) => cause !== this.props.causes[i]);
  }

  render() {
    return this.props.draw();
  }
}

/**
 * @param {string | number} key
 * @param {DagScene} scene
 * @param {unknown[]} looks All else that `draw` reads, as plain data.
 * @param {() => ComponentChild} draw
 */
export const kept = (key, scene, looks, draw) =>
  h(Kept, { key, draw, causes: [JSON.stringify(looks), ...moodOf(scene)] });

/**
 * A function that stays the same and calls the latest handler, for a kept part to hold on to.
 * @template {((...args: any[]) => void) | undefined} Handler
 * @param {Handler} handler
 */
export function useSteady(handler) {
  const latest = useRef(handler);
  latest.current = handler;
  /** @type {(...args: unknown[]) => void} */
  const steady = useMemo(
    () =>
      (...args) =>
        latest.current?.(...args),
    [],
  );
  return /** @type {Handler} */ (handler && steady);
}
