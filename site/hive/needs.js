// What the import still needs from the user, and what it could not use.

import { h } from 'preact';
import { button } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { ListingChoices, PlanChoice } from './choices.js';
import { List } from './parts.js';
import { entryId } from './paste-entry.js';
import { hasBindings, isStored, pastes, problemsOf, remove } from './pastes.js';
import { SAMPLE } from './sample.js';
import { jumpTo } from './sections.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Import } from '../../build/engine.js' */
/** @import { Paste } from './pastes.js' */

/** @type {(label: string, onClick: () => void, more?: object) => ComponentChild} */
const action = (label, onClick, more) => [' ', button(label, onClick, { class: 'job-link', ...more })];

/**
 * Whether the choice of listings is a question for the user. It stays one after it is answered, so
 * that the controls do not vanish while they are in use.
 * @param {Import} job
 */
export const asksForListings = ({ diagnostics }) =>
  hasBindings.value || diagnostics.some(({ code }) => ['unbound-listing', 'listing-differs'].includes(code));

/** @param {Paste} paste */
function pasteProblem(paste) {
  const [first, ...others] = problemsOf(paste);
  if (!first) return null;
  const name = h('code', null, paste.name);
  return h(
    'p',
    null,
    first.severity === 'error' ? h('strong', { class: 'error' }, name, ' was not used.') : [name, ':'],
    ` ${first.message}`,
    others.length > 0 && ` It has ${counted(others.length, 'more problem')}.`,
    action('Show', () => jumpTo(entryId(paste)), { 'aria-label': `Show ${paste.name}` }),
  );
}

/** The pastes that are the sample's, unchanged. */
export const samplePastes = () =>
  pastes.value.filter(({ name, text }) => Object.hasOwn(SAMPLE, name) && SAMPLE[name] === text);

function mixedSample() {
  const sample = samplePastes();
  const hasOwn = pastes.value.some(({ name }) => !Object.hasOwn(SAMPLE, name));
  if (sample.length === 0 || !hasOwn) return null;
  return h(
    'p',
    null,
    'This report mixes the sample with your own text.',
    action('Remove the sample', () => remove(sample)),
  );
}

/** @param {{job: Import}} props */
export function Needs({ job }) {
  const items = [
    mixedSample(),
    ...pastes.value.map(pasteProblem),
    job.plans.length > 1 && h(PlanChoice, { key: 'plans', job }),
    ...job.diagnostics.map(({ code, message }) =>
      h('p', null, message, code === 'missing-paste' && action('Add it', () => jumpTo('job-paste-box'))),
    ),
    !isStored.value &&
      h('p', null, 'These pastes do not fit in the browser’s storage, so a reload would lose them.'),
  ].filter(Boolean);
  const asks = asksForListings(job);
  if (items.length === 0 && !asks) return null;
  return h(
    'div',
    { class: 'job-needs', role: 'group', 'aria-labelledby': 'job-needs' },
    h('h3', { id: 'job-needs', class: 'label' }, 'Needs your attention'),
    h(List, { items }),
    asks && h(ListingChoices, { job }),
  );
}
