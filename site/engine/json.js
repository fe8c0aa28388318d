// JSON whose integers stay exact: past 2^53 they are bigints.

const LONG_DIGITS = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/g;
const INTEGER = /^-?\d+$/;

// A bigint passes through the built-in JSON as an object with this one key. Users' names are keys
// in some replies, but none can collide: the engine's strings are UTF-8, which has no lone surrogates.
const KEY = '\ud800';
const QUOTED_KEY = JSON.stringify(KEY);
const WRAPPED = /\{"\\ud800":"(-?\d+)"\}/g;

/** @type {(json: string) => any} */
export function parse(json) {
  if (!LONG_DIGITS.test(json)) return JSON.parse(json);
  const wrapped = json.replace(STRING_OR_NUMBER, (token) =>
    INTEGER.test(token) && !Number.isSafeInteger(Number(token)) ? `{${QUOTED_KEY}:"${token}"}` : token,
  );
  return JSON.parse(wrapped, (_, value) => (value?.[KEY] ? BigInt(value[KEY]) : value));
}

/** @param {unknown} value */
export function stringify(value) {
  const wrapped = JSON.stringify(value, (_, v) => (typeof v === 'bigint' ? { [KEY]: `${v}` } : v));
  return wrapped.replace(WRAPPED, '$1');
}
