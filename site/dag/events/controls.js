// Steps through the events from under the figure, on a phone.

/** @type {import('preact').FunctionComponent} */
export const EventControls = () => null;
