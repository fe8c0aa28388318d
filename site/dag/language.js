// Editor completion for a DAG file: its schema, and which keys refer to declared names.

import { loadReference } from '../engine/reference.js';

const VERTICES = 'vertices/-/name';

const names = {
  'edges/-/from': [VERTICES, 'groups/-/name'],
  'edges/-/to': [VERTICES],
  'groups/-/members/-': [VERTICES],
  'vertices/-/input': ['inputs/-/name'],
  'faults/-/vertex': [VERTICES],
  'vertices/-/manager/partitions': [VERTICES],
};

export async function loadLanguage() {
  const reference = await loadReference();
  return reference && { reference, names };
}
