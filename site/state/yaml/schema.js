// Looks keys up in the JSON Schema of a file format.

import { fold } from './outline.js';

/** @import { Reference, Schema } from '../../../build/engine.js' */

/** The alternative schemas of a value. @param {Schema | null | undefined} schema */
export const forms = (schema) => (schema?.anyOf ?? [schema]).flatMap((form) => form ?? []);

/** @param {Schema | null | undefined} schema */
export const properties = (schema) => forms(schema).flatMap((form) => Object.entries(form.properties ?? {}));

/** @param {Schema | null | undefined} schema */
export const choices = (schema) =>
  forms(schema).flatMap((form) =>
    form.type?.join() === 'boolean' ? ['true', 'false'] : (form.examples ?? []),
  );

/**
 * @param {Reference} reference
 * @param {string[]} path Keys, with "-" for an item of a list.
 */
export function schemaOf({ schema: root }, path) {
  /** @type {Schema | null | undefined} */
  let schema = root;
  for (const step of path) {
    schema =
      step === '-'
        ? forms(schema).find((form) => form.items)?.items
        : (properties(schema).find(([key]) => fold(key) === fold(step))?.[1] ?? schema?.additionalProperties);
  }
  return schema;
}

/** @type {(reference: Reference, path: string[]) => string[]} */
export const choicesAt = (reference, path) => choices(schemaOf(reference, path));
