// One whole visit in Firefox. Playwright needs its own patched build, so Puppeteer drives the installed one.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { serveFiles } from './file-server.js';

function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((folder) => join(folder, name)));
  return (
    process.env.FIREFOX_PATH ?? paths.find(existsSync) ?? assert.fail('Install Firefox, or set FIREFOX_PATH.')
  );
}

test('Firefox starts the engine, and edits, runs, shares and grades', async (t) => {
  const site = await serveFiles();
  t.after(site.close);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1440, height: 900 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  const see = (selector, text) =>
    page.waitForFunction(
      (selector, text) => [...document.querySelectorAll(selector)].some((e) => e.textContent.includes(text)),
      {},
      selector,
      text,
    );
  const seeWires = (count) =>
    page.waitForFunction((count) => document.querySelectorAll('.fig-wire').length === count, {}, count);
  const press = (name) => page.locator(`::-p-aria([name="${name}"][role="button"])`).click();

  await t.test('start', async () => {
    await page.goto(site.url);
    await page.waitForSelector('html[data-engine="ready"]');
    await seeWires(6);
  });

  await t.test('edit', async () => {
    await page.locator('.cm-line:nth-child(4)').click();
    for (const key of ['End', 'ArrowLeft', 'Backspace', '5']) await page.keyboard.press(key);
    await see('.summary', '15 connections');
    await seeWires(15);
  });

  await t.test('run', async () => {
    await press('Run');
    await see('.timeline', 'SUCCEEDED');
    assert.equal(await page.$$eval('.timeline .bar', (bars) => bars.length), 8);
  });

  await t.test('share', async () => {
    await press('Share');
    await page.waitForFunction(() => document.querySelector('dialog input')?.value.includes('#/share/'));
    const link = await page.$eval('dialog input', (field) => field.value);
    await page.evaluate(() => localStorage.clear());
    await page.goto('about:blank');
    await page.goto(link);
    await seeWires(15);
    await see('.timeline', 'SUCCEEDED');
  });

  await t.test('grade', async () => {
    await page.evaluate(() => location.assign('#/course/partitions-and-inputs'));
    const first = '.course-questions > li:first-child';
    await page.locator(`${first} input`).fill('3');
    await press('Check');
    await see(first, 'own task count');
    await page.locator(`${first} input`).fill('2');
    await press('Check');
    await see(first, 'Right.');
  });

  assert.deepEqual(errors, []);
});
