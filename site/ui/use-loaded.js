import { useEffect, useState } from 'preact/hooks';

/**
 * Loads a value, and again whenever the inputs change. The last value stays meanwhile, and the
 * result of an outdated load is dropped.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 */
export function useLoaded(load, inputs) {
  const [state, setState] = useState(/** @type {{value?: T, error?: Error}} */ ({}));
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error) => wanted && setState(({ value }) => ({ value, error })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}
