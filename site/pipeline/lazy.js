// Fetches the code for pipelines when the first one is met. The first screen does not wait for it.

import { signal } from '@preact/signals';
import { notify } from '../state.js';

export const pipelineViews = signal(/** @type {typeof import('./views.js') | null} */ (null));

/** Returns null, with a notice, if the code does not arrive. */
export async function loadPipelines() {
  try {
    pipelineViews.value ??= await import('./views.js');
  } catch {
    // A browser remembers a failed import, so only a reload tries it again.
    notify('pipelines', {
      text: 'The part of the page that draws pipelines could not be loaded. Your text is kept.',
      action: { label: 'Reload', perform: () => location.reload() },
    });
  }
  return pipelineViews.value;
}
