import { defineConfig } from '@playwright/test';
import tests from '../../../playwright.config.js';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.js',
  timeout: 300_000,
  workers: 1,
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: '../../..' })),
});
