// Locators, actions and DAG files that several spec files use.

import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** @import { Locator, Page } from '@playwright/test' */

export const PHONE = { width: 360, height: 740 };

/** @param {Page} page */
export const parts = (page) => ({
  planPanel: page.getByRole('region', { name: 'Plan', exact: true }),
  details: page.getByRole('region', { name: 'Details' }),
  timeline: page.getByRole('region', { name: 'Run', exact: true }),
  problems: page.getByRole('list', { name: 'Problems', exact: true }),
  notices: page.locator('.notices'),
  wires: page.locator('.fig-wire'),
  playhead: page.getByRole('slider', { name: 'Playhead' }),
  /** @param {string} name */
  button: (name) => page.getByRole('button', { name, exact: true }),
  /** @param {string} key */
  drawn: (key) => page.locator(`.fig [data-target=${JSON.stringify(key)}]`).first(),
});

/** @param {Page} page */
export const editor = (page) => page.getByRole('textbox', { name: 'DAG file' });

/** @param {Page} page */
export const figure = (page) => page.getByRole('application', { name: /physical plan/ });

/** Exceeds the viewport's width if the page scrolls sideways. @param {Page} page */
export const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

/** Opens the page and waits for the engine's first answer. @param {Page} page */
export async function open(page, fragment = '') {
  await page.goto(`./${fragment}`);
  await expect(page.locator('html')).toHaveAttribute('data-engine', 'ready');
}

/** Replaces the editor's text, as a paste would. @type {(page: Page, text: string) => Promise<void>} */
export async function write(page, text) {
  await editor(page).press('ControlOrMeta+a');
  if (text) await page.keyboard.insertText(text);
  else await page.keyboard.press('Delete');
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function openWithText(page, text) {
  await open(page);
  await write(page, text);
}

/** @type {(button: Locator, name: string, buffer: Buffer) => Promise<void>} */
export async function chooseFile(button, name, buffer) {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** @type {(target: Locator, name: string, content: string | Buffer) => Promise<void>} */
export async function dropFile(target, name, content) {
  const file = { name, bytes: [...Buffer.from(content)] };
  const dataTransfer = await target.page().evaluateHandle(({ name, bytes }) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, file);
  await target.dispatchEvent('drop', { dataTransfer });
}

/** Clicks a button and returns the file that it downloads. @param {Locator} button */
export async function download(button) {
  const [file] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  const path = await file.path();
  return { name: file.suggestedFilename(), path, text: readFileSync(path, 'utf8') };
}

/** Opens the Share dialog and returns its link. @param {Page} page */
export async function shareLink(page) {
  await parts(page).button('Share').click();
  const field = page.getByRole('textbox', { name: 'Link' });
  await expect(field).toHaveValue(/#/);
  return field.inputValue();
}

/** Polls the editor's exact text, with its line breaks. @param {Page} page */
export const expectText = (page) =>
  expect.poll(async () => (await page.locator('.cm-line').allTextContents()).join('\n'));

/** @param {Page} page */
export async function expectAccessible(page) {
  // Legacy mode opens no second tab. It cannot check cross-origin frames, and the site has none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

/**
 * A DAG file of two vertices and the edge between them.
 * @param {number} sources
 * @param {number} destinations
 */
export const twoVertices = (sources, destinations, movement = 'scatter-gather') => `vertices:
  - {name: A, parallelism: ${sources}} # writes
  - {name: B, parallelism: ${destinations}} # reads
edges:
  - {from: A, to: B, movement: ${movement}}
`;
