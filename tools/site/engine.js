// Calls the native engine at build time.

import { execFileSync } from 'node:child_process';
import { parse, stringify } from '../../site/engine/json.js';

/** @import { Operations } from '../../build/engine.js' */

/**
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {Operations[Op]['input']} input
 * @returns {Operations[Op]['result']}
 */
export function call(op, input) {
  const reply = execFileSync('bin/biplane', ['call'], {
    input: `${stringify({ op, input })}\n`,
    encoding: 'utf8',
  });
  const { result, error } = parse(reply);
  if (error) throw new Error(`${op}: ${error.message}\n${stringify(input)}`);
  return result;
}
