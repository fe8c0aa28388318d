import { h } from 'preact';

/**
 * Lets a long name break after its dots and before its capitals.
 * @param {string} name
 */
export const breakable = (name) =>
  name.split(/(?<=[._])(?=\D)|(?<=[a-z])(?=[A-Z])/).map((word, i) => [i > 0 && h('wbr', null), word]);
