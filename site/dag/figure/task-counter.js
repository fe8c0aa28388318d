import { isDeclared } from '../labels.js';

/** @import { Counter } from '../../diagram/stepper.js' */
/** @import { Plan } from './types.js' */

/** @type {Counter<Plan['vertices'][number]>} */
export const TASKS = {
  least: 0,
  read: (vertex) => vertex.parallelism,
  allows: isDeclared,
};
