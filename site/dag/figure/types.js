/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Overlay } from './draw/run.js' */

/** @import * as engine from '../../../build/engine.js' */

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

/**
 * @typedef {object} Connections
 * @property {Map<number, Link[]>} links
 * @property {Map<number, Link[]>} routes Those of the selected task's links that a band shows.
 * @property {Overlay['phases'] | undefined} phases
 * @property {Overlay['trail']} trail A record's path, which is lit in place of the focus.
 */

/** What every part of a DAG's drawing knows of the whole. @typedef {Scene & Connections} DagScene */

export {};
