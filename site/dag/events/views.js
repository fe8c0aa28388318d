export { ApplicationMaster } from './application-master.js';
export { CompactControls, EventsPanel } from './panel.js';
