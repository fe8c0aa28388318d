import { useEffect, useState } from 'preact/hooks';
import { call } from './engine.js';

/** @import { Operations } from '../../build/engine.js' */
/** @import { EngineError } from './client.js' */

/**
 * Calls the engine for a view, and again whenever the document or the question changes. The last
 * result stays until the next arrives, so that nothing flickers during typing.
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {{text: string}} document
 * @param {Omit<Operations[Op]['input'], 'text'>} question
 * @param {number} [timeLimit]
 */
export function useAnswer(op, document, question, timeLimit) {
  const [answer, setAnswer] = useState(
    /** @type {{result?: Operations[Op]['result'], error?: EngineError}} */ ({}),
  );
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const input = /** @type {Operations[Op]['input']} */ ({ ...document, ...question });
    call(op, input, { signal, timeLimit }).then(
      (result) => setAnswer({ result }),
      (error) => signal.aborted || setAnswer({ error }),
    );
    return () => controller.abort();
  }, [op, document, JSON.stringify(question)]);
  return answer;
}
