// What takes the place of a DAG's views and its run while the text is a pipeline.

export { Inspector } from './inspector.js';
export { Plate } from './plate.js';
export { reference } from './reference.js';
export { runPipeline } from './replay.js';
export { Timeline } from './timeline.js';
