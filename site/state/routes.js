// Where the user is: the route, and on a phone the open panel.

import { signal } from '@preact/signals';

/** The URL's fragment without its "#": "/course". */
export const route = signal('');

/** The panel that a phone's bottom sheet shows, or null while it is collapsed. A desktop shows all panels. */
export const panel = signal(/** @type {'lesson' | 'text' | 'details' | null} */ ('lesson'));

export const SHARE_PREFIX = '/share/';

/** @param {string} route */
export const isCourseRoute = (route) => route.startsWith('/course');

/** #/job shows the job panel with the pasted job, and #/job/ID shows it with the document of that id. */
export const JOB = '#/job';

/** @param {string} route */
export const isJobRoute = (route) => /^\/job(\/|$)/.test(route);

/** @param {string} route */
export const isPastedJobRoute = (route) => /^\/job\/?$/.test(route);

/** @param {string} id A document's id. */
export const linkToJob = (id) => `${JOB}/${id.replace(/(?<=\/).*/s, encodeURIComponent)}`;

/** Returns the route of the same document without the job panel. @param {string} route */
export const withoutJob = (route) => route.replace(/^\/job(?=\/)/, '');
