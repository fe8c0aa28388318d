// Where the user is: the route, and on a phone the open panel.

import { signal } from '@preact/signals';

/** The URL's fragment without its "#": "/course". */
export const route = signal('');

/** The panel that a phone's bottom sheet shows, or null while it is folded. A desktop shows all. */
export const panel = signal(/** @type {'lesson' | 'text' | 'details' | null} */ ('lesson'));

export const SHARE_PREFIX = '/share/';

/** @param {string} route */
export const isCourseRoute = (route) => route.startsWith('/course');

/** #/job has the pasted job beside it, and #/job/ID the document of that id. */
export const JOB = '#/job';

/** @param {string} route */
export const isJobRoute = (route) => /^\/job(\/|$)/.test(route);

/** @param {string} route */
export const isPastedJobRoute = (route) => /^\/job\/?$/.test(route);

/** @param {string} id A document's. */
export const linkToJob = (id) => `${JOB}/${id.replace(/(?<=\/).*/s, encodeURIComponent)}`;

/**
 * Returns the route of the document alone, without the panel.
 * @param {string} route
 */
export const withoutJob = (route) => route.replace(/^\/job(?=\/)/, '');
