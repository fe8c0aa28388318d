// The licences that must be distributed with the site, and with the program that embeds it.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{name: string, folder: string}} Work */

const LEGAL_FILE = /^(licen[cs]e|notice|copying|patents)\b/i;

/** Each platform links a few modules of its own. */
const PROGRAMS = [
  { GOOS: 'js', GOARCH: 'wasm', main: './wasm' },
  ...['linux', 'darwin', 'windows'].map((GOOS) => ({ GOOS, GOARCH: 'amd64', main: './cmd/biplane' })),
];

/** @returns {Work[]} */
function goModules() {
  const format = '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}';
  const lines = PROGRAMS.flatMap(({ main, ...target }) =>
    execFileSync('go', ['list', '-deps', '-f', format, main], {
      env: { ...process.env, ...target },
      encoding: 'utf8',
    }).split('\n'),
  );
  return [...new Set(lines.filter(Boolean))].sort().map((line) => {
    const [name, folder] = line.split('\t');
    return { name, folder };
  });
}

/**
 * Not every Go installation includes its licence, but the golang.org/x modules have the same one.
 * @param {Work[]} modules
 * @returns {Work}
 */
function goItself(modules) {
  const sibling = modules.find(({ name }) => name.startsWith('golang.org/x/'));
  if (!sibling) throw new Error('No module has the licence of Go.');
  return { name: 'Go: its runtime, standard library and wasm_exec.js', folder: sibling.folder };
}

/** @returns {Work[]} */
function npmPackages() {
  /** @type {{packages: Record<string, {version: string, dev?: boolean}>}} */
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder !== '' && !dev)
    .map(([folder, { version }]) => ({ name: `${folder.split('node_modules/').at(-1)} ${version}`, folder }));
}

/** @param {Work} work */
function section({ name, folder }) {
  const files = readdirSync(folder).filter((file) => LEGAL_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} comes with no licence.`);
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${'='.repeat(80)}\n${name}`, ...texts].join('\n\n');
}

export function licences() {
  const modules = goModules();
  const works = [{ name: 'Biplane', folder: '.' }, goItself(modules), ...modules, ...npmPackages()];
  return `${works.map(section).join('\n\n')}\n`;
}
