// An edit leaves most of a figure unchanged, so a part is redrawn only when its inputs change.

import { Component, h } from 'preact';
import { useCallback, useRef } from 'preact/hooks';

/** @import { ComponentChild } from 'preact' */
/** @import { Scene } from './marks.js' */

/** @typedef {Scene & {links?: unknown, routes?: unknown}} AnyScene */

/** @type {WeakMap<AnyScene, unknown[]>} */
const cache = new WeakMap();

/**
 * Returns a scene, without its links, as values that stay identical while it would draw the same.
 * @param {AnyScene} scene
 */
function dependenciesOf(scene) {
  let dependencies = cache.get(scene);
  if (!dependencies) {
    const { axes, selection, focus, highlighted, problems, links, routes, ...stable } = scene;
    const marks = Array.from(problems, ([path, { severity, message }]) => [path, severity, message]);
    dependencies = [
      JSON.stringify([axes, selection, focus, highlighted && [...highlighted], marks]),
      ...Object.values(stable),
    ];
    cache.set(scene, dependencies);
  }
  return dependencies;
}

/** @typedef {{draw: () => ComponentChild, dependencies: unknown[]}} MemoProps */

/**
 * Preact diffs even memoized elements. Only a component can be skipped.
 * @extends {Component<MemoProps>}
 */
export class Memo extends Component {
  /** @param {MemoProps} next */
  shouldComponentUpdate(next) {
    return next.dependencies.some((value, i) => value !== this.props.dependencies[i]);
  }

  render() {
    return this.props.draw();
  }
}

/**
 * @param {string | number} key
 * @param {AnyScene} scene
 * @param {unknown[]} inputs Everything else that `draw` reads, as plain data.
 * @param {() => ComponentChild} draw
 */
export const memoized = (key, scene, inputs, draw) =>
  h(Memo, { key, draw, dependencies: [JSON.stringify(inputs), ...dependenciesOf(scene)] });

/**
 * Returns a function that never changes and calls the latest handler, so a memoized part can keep it.
 * @template {((...args: any[]) => void) | undefined} Handler
 * @param {Handler} handler
 */
export function useStableCallback(handler) {
  const latest = useRef(handler);
  latest.current = handler;
  const stable = useCallback((/** @type {unknown[]} */ ...args) => latest.current?.(...args), []);
  return /** @type {Handler} */ (handler && stable);
}
