// What tools/site/manual.js writes for the manual's screen.

/** @typedef {{title: string, pages: {name: string, label: string}[]}} Topic */

/**
 * @typedef {object} ManualPage
 * @property {string} name Its file in docs/, without ".md".
 * @property {string} title
 * @property {{anchor: string, text: string, level: number}[]} sections
 * @property {string[]} anchors Those of its headings, and of the table rows that define a name.
 * @property {string} html Each of the anchors is in a data-anchor attribute.
 */

/** @typedef {{contents: Topic[], pages: ManualPage[]}} Manual */

/**
 * A section, or a table row that defines a name.
 * @typedef {object} SearchEntry
 * @property {string} page
 * @property {string} anchor Empty for the top of the page.
 * @property {string} title
 * @property {string} path The titles of the page and the section that it is in.
 * @property {string} text
 * @property {boolean} isRow
 */

export {};
