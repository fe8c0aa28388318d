export { ApplicationMaster } from './application-master.js';
export { CompactControls, EventsPanel, EventsTransport } from './panel.js';
