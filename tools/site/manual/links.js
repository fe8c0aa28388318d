// Rewrites a page's links and pictures, which are written for GitHub, for the site.

import { posix } from 'node:path';
import { linkTo } from '../../../site/course/address.js';
import { linkToManual, MANUAL } from '../../../site/state/routes.js';

/** @import { Project } from '../manual.js' */
/** @import { Page, Token } from './markdown.js' */

const PAGE = /^docs\/([^/]+)\.md$/;
const EXAMPLE = /^examples\/([^/]+)\.yaml$/;
/** A lesson's or an exercise's id is its file's name, without the number that orders it. */
const COURSE_PAGE = /^exercises\/[^/]+\/\d+-([^/]+)\.(?:md|yaml)$/;

/**
 * Changes the page's tokens, and returns a message for each link that leads nowhere.
 * @type {(page: Page, pages: Map<string, Page>, project: Project) => string[]}
 */
export function resolveLinks(page, pages, project) {
  const broken = [];
  for (const { children } of page.tokens) {
    for (const token of children ?? []) {
      const target = token.attrGet('href') ?? token.attrGet('src');
      if (target === null) continue;
      const [file, anchor] = decodeURIComponent(`${target}`).split('#');
      const path = posix.join('docs', file || `${page.name}.md`);
      if (token.type === 'link_open' && /^[a-z]+:/.test(file)) continue;

      if (!exists(path, anchor, pages, project)) broken.push(`docs/${page.name}.md: ${target}`);
      else if (token.type === 'image') setPicture(token, project.addPicture(path));
      else setLink(token, children ?? [], addressOf(path, anchor, project));
    }
  }
  return broken;
}

/**
 * Links each setting that another page names in code to its row, unless it is in a heading or a link.
 * @type {(page: Page, keys: string[]) => void}
 */
export function linkSettings({ name, tokens }, keys) {
  if (name === 'settings') return;
  const texts = tokens.filter((_, i) => tokens[i - 1]?.type !== 'heading_open');
  for (const token of texts.flatMap(({ children }) => children ?? [])) {
    const isSetting = token.type === 'code_inline' && token.level === 0 && keys.includes(token.content);
    if (isSetting) token.attrSet('href', linkToManual('settings', token.content));
  }
}

/** @type {(path: string, anchor: string | undefined, pages: Map<string, Page>, project: Project) => boolean} */
function exists(path, anchor, pages, project) {
  const [, name] = PAGE.exec(path) ?? [];
  if (!name) return project.exists(path);
  const headings = pages.get(name)?.headings ?? [];
  return headings.some((heading) => !anchor || heading.anchor === anchor);
}

/**
 * A source file has no address unless the build knows the repository's.
 * @type {(path: string, anchor: string | undefined, project: Project) => string | undefined}
 */
function addressOf(path, anchor, { repository }) {
  const [page, example, lesson] = [PAGE, EXAMPLE, COURSE_PAGE].map((pattern) => pattern.exec(path)?.[1]);
  if (page === 'README' && !anchor) return MANUAL;
  if (page) return linkToManual(page, anchor);
  if (example) return `#/example/${example}`;
  if (lesson) return linkTo(lesson);
  return repository ? `${repository}/blob/HEAD/${path}${anchor ? `#${anchor}` : ''}` : undefined;
}

/** Without an address, only the link's text is shown. @type {(open: Token, siblings: Token[], href?: string) => void} */
function setLink(open, siblings, href) {
  if (href) return open.attrSet('href', href);
  const close = siblings.slice(siblings.indexOf(open)).find(({ type }) => type === 'link_close');
  open.hidden = true;
  if (close) close.hidden = true;
}

/** @type {(image: Token, picture: ReturnType<Project['addPicture']>) => void} */
function setPicture(image, { url, width, height }) {
  image.attrSet('src', url);
  image.attrSet('width', `${width}`);
  image.attrSet('height', `${height}`);
  image.attrSet('loading', 'lazy');
}
