// The timeline's view of single events.

/** @type {import('preact').FunctionComponent<{run: import('../state.js').DagRun}>} */
export const EventsView = () => null;
