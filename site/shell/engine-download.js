// The progress of the engine's download, which takes seconds on a slow link.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DOWNLOAD_EVENT } from '../engine/launch.js';

export function EngineDownload() {
  const [share, setShare] = useState(/** @type {number | null} */ (null));
  useEffect(() => {
    /** @param {Event} event */
    const show = (event) => setShare(/** @type {CustomEvent} */ (event).detail);
    addEventListener(DOWNLOAD_EVENT, show);
    return () => removeEventListener(DOWNLOAD_EVENT, show);
  }, []);
  if (share === null) return null;
  return h(
    'label',
    { class: 'engine-download note' },
    h('progress', { value: share }),
    h('span', null, `Loading the engine: ${Math.floor(100 * share)}%`),
  );
}
