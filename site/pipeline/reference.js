/** The keys that Biplane reads, for completion and hover help. @type {import('../../build/engine.js').Reference} */
export const reference = { schema: JSON.parse(PIPELINE_SCHEMA), settings: [] };
