/** @import * as engine from '../../build/engine.js' */

/**
 * The engine's types, as the figure uses them.
 * @typedef {engine.Plan} Plan
 * @typedef {Plan['vertices'][number]} Vertex
 * @typedef {Plan['edges'][number]} Edge
 * @typedef {Plan['groups'][number]} Group
 * @typedef {Plan['diagnostics'][number]} Diagnostic
 * @typedef {engine.Operations['links']['input']['windows'][number]} Window
 * @typedef {engine.Operations['links']['result']['links'][number][number]} Link
 * @typedef {{window: Window, links: Link[]}} WindowLinks
 */

export {};
