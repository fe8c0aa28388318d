// The parts of the playground, and the texts, that several test files use.

/** @import { Page } from '@playwright/test' */

/** @param {Page} page */
export const parts = (page) => ({
  plate: page.getByRole('region', { name: 'Plan', exact: true }),
  details: page.getByRole('region', { name: 'Details' }),
  timeline: page.getByRole('region', { name: 'Run', exact: true }),
  problems: page.getByRole('list', { name: 'Problems', exact: true }),
  notices: page.locator('.notices'),
  wires: page.locator('.fig-wire'),
  /** @param {string} name */
  button: (name) => page.getByRole('button', { name, exact: true }),
  /** @param {string} key */
  drawn: (key) => page.locator(`.fig [data-target=${JSON.stringify(key)}]`).first(),
});

/**
 * A DAG file of two vertices and the edge between them.
 * @param {number} sources
 * @param {number} destinations
 */
export const pair = (sources, destinations, movement = 'scatter-gather') => `vertices:
  - {name: A, parallelism: ${sources}} # writes
  - {name: B, parallelism: ${destinations}} # reads
edges:
  - {from: A, to: B, movement: ${movement}}
`;
