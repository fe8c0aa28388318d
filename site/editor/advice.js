// What may be typed at a place in a file, and what a key there means, from the engine's reference.

import { fold, outline, pathOf } from './outline.js';

/** @import { Reference, Schema, Setting } from '../../build/engine.js' */
/** @import { Place, Word } from './outline.js' */

/** @typedef {{label: string, isKey?: boolean, detail?: string, help?: string, notes?: string[]}} Advice */

/** Stands for the cursor, so that there is a word at it before anything is typed. */
const CURSOR = '\uffff';

const VERTICES = 'vertices/-/name';
/** The places that take a name, each with the places where such names are declared. @type {Record<string, string[]>} */
const NAMES = {
  'edges/-/from': [VERTICES, 'groups/-/name'],
  'edges/-/to': [VERTICES],
  'groups/-/members/-': [VERTICES],
  'vertices/-/input': ['inputs/-/name'],
  'faults/-/vertex': [VERTICES],
  'vertices/-/manager/partitions': [VERTICES],
  'spec/edges/-/from': [`spec/${VERTICES}`],
  'spec/edges/-/to': [`spec/${VERTICES}`],
};

/** @type {Record<string, string>} */
const KINDS = {
  Bytes: 'size',
  Seconds: 'time',
  integer: 'whole number',
  boolean: 'true or false',
  string: 'text',
  array: 'list',
  object: 'mapping',
};

/** A value's ways of being written. @param {Schema | null | undefined} schema */
const forms = (schema) => (schema?.anyOf ?? [schema]).flatMap((form) => form ?? []);

/** @param {Schema | null | undefined} schema */
const properties = (schema) => forms(schema).flatMap((form) => Object.entries(form.properties ?? {}));

/** @param {Schema | null | undefined} schema */
const choices = (schema) =>
  forms(schema).flatMap((form) =>
    form.type?.join() === 'boolean' ? ['true', 'false'] : (form.examples ?? []),
  );

/**
 * @param {Reference} reference
 * @param {string[]} path Keys, with "-" for an item of a list.
 */
function schemaOf({ schema: root }, path) {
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

/** @type {(reference: Reference, place: Place) => Schema | null | undefined} */
const schemaAt = (reference, place) => schemaOf(reference, pathOf(place));

/** @type {(reference: Reference, path: string[]) => string[]} */
export const choicesAt = (reference, path) => choices(schemaOf(reference, path));

/**
 * @param {Reference} reference
 * @param {Place} place
 */
const settingsAt = (reference, place) =>
  schemaAt(reference, place)?.title === 'Settings' ? reference.settings : [];

/**
 * @param {Setting[]} settings
 * @param {string} key
 */
const findSetting = (settings, key) => settings.find(({ name, old }) => name === key || old?.includes(key));

/**
 * @param {Setting} setting
 * @returns {Advice}
 */
const aboutSetting = (setting) => ({
  label: setting.name,
  isKey: true,
  detail: setting.type,
  help: setting.meaning,
  notes: [
    setting.default && `Default: ${setting.default}`,
    setting.choices && `One of ${setting.choices.join(', ')}`,
    setting.old && `Formerly ${setting.old.join(', ')}`,
  ].flatMap((note) => note || []),
});

/**
 * @param {[string, Schema | null]} property
 * @returns {Advice}
 */
function aboutKey([label, schema]) {
  const type = forms(schema)[0]?.type?.[0] ?? '';
  const listed = type === 'boolean' ? [] : choices(schema);
  return {
    label,
    isKey: true,
    detail: listed.length > 0 ? 'choice' : (KINDS[schema?.title ?? ''] ?? KINDS[type] ?? type),
    help: schema?.description,
    notes: listed.length > 0 ? [`One of ${listed.join(', ')}`] : [],
  };
}

/**
 * @param {Word[]} words
 * @param {Place} place
 */
function namesFor(words, place) {
  const path = pathOf(place).map((step) => (step === '-' ? step : fold(step)));
  const declaredAt = Object.entries(NAMES).find(([at]) => at.toLowerCase() === path.join('/'))?.[1] ?? [];
  return words
    .filter(({ kind, place }) => kind === 'value' && place?.key === 'name')
    .filter(({ place }) => declaredAt.includes(pathOf(place).join('/')))
    .map(({ text }) => text);
}

/**
 * @param {Reference} reference
 * @param {Word[]} words
 * @param {Word} word
 * @returns {Advice[]}
 */
function keysFor(reference, words, word) {
  const schema = schemaAt(reference, word.place);
  const siblings = words.filter(
    (other) => other !== word && other.kind === 'key' && other.place === word.place,
  );
  const given = new Set(siblings.map(({ text }) => fold(text)));
  const names = schema?.additionalProperties ? namesFor(words, word.place) : [];
  return [
    ...properties(schema).map(aboutKey),
    ...settingsAt(reference, word.place).map(aboutSetting),
    ...names.map((label) => ({ label, isKey: true })),
  ].filter(({ label }) => !given.has(fold(label)));
}

/**
 * @param {Reference} reference
 * @param {Word[]} words
 * @param {Place} place
 * @returns {Advice[]}
 */
function valuesFor(reference, words, place) {
  const setting = findSetting(settingsAt(reference, place?.parent ?? null), place?.key ?? '');
  if (setting) {
    const values = setting.choices ?? (setting.type === 'switch' ? ['true', 'false'] : [setting.default]);
    return values.flatMap((label) =>
      label ? { label, detail: label === setting.default ? 'default' : '' } : [],
    );
  }
  const schema = schemaAt(reference, place);
  const names = schema?.additionalProperties ? [] : namesFor(words, place);
  return [...choices(schema), ...new Set(names)].map((label) => ({ label }));
}

/**
 * The words that could replace the one at the cursor.
 * @param {Reference} reference
 * @param {string} text
 * @param {number} cursor
 */
export function suggest(reference, text, cursor) {
  const words = outline(text.slice(0, cursor) + CURSOR + text.slice(cursor));
  const word = words.find(({ from, to }) => from <= cursor && cursor < to);
  if (!word || word.kind === 'block') return null;
  const keys = word.kind === 'value' ? [] : keysFor(reference, words, word);
  const options = keys.length > 0 || word.kind === 'key' ? keys : valuesFor(reference, words, word.place);
  return { from: word.from, to: word.to - CURSOR.length, hasColon: word.kind === 'key', options };
}

/**
 * Help for the key at an offset.
 * @param {Reference} reference
 * @param {Word[]} words
 * @param {number} offset
 */
export function explain(reference, words, offset) {
  const word = words.find(({ kind, from, to }) => kind === 'key' && from <= offset && offset <= to);
  if (!word) return null;
  const setting = findSetting(settingsAt(reference, word.place), word.text);
  const property = properties(schemaAt(reference, word.place)).find(([key]) => fold(key) === fold(word.text));
  const advice = setting ? aboutSetting(setting) : property && aboutKey(property);
  return advice ? { from: word.from, to: word.to, advice } : null;
}
