// The job panel's links: #/job has the pasted job beside it, and #/job/ID the sheet of that id.

export const JOB = '#/job';

/** @param {string} route */
export const isJobRoute = (route) => /^\/job(\/|$)/.test(route);

/** @param {string} route */
export const isPastedJobRoute = (route) => /^\/job\/?$/.test(route);

/** @param {string} id A sheet's. */
export const linkToJob = (id) => `${JOB}/${id.replace(/(?<=\/).*/s, encodeURIComponent)}`;

/**
 * Returns the route of the sheet alone, without the panel.
 * @param {string} route
 */
export const withoutJob = (route) => route.replace(/^\/job(?=\/)/, '');
