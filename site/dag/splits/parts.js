// The three parts of the split view, as drawings or as tables, and the window that they have room for.

import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../../ui/format.js';
import { Drawing } from './drawing.js';
import { groupCapacity, layOutGroups } from './groups.js';
import { layOutQueues, MIN_ROW, queueCapacity } from './queues.js';
import { layOutRuler, rulerCapacity } from './ruler.js';
import { Section } from './section.js';
import { GroupTable, QueueTable, SplitTable } from './tables.js';
import { filesSummary, groupsSummary, placementSummary } from './trace.js';
import { useSize } from './use-size.js';

/** @import { GroupingWindow } from '../../../build/engine.js' */
/** @import { Pointing } from './drawing.js' */
/** @import { Trace } from './trace.js' */

/** @typedef {{width: number, height: number, asTables: boolean}} Room */
/** An item that each list's page must have. @typedef {{split?: number, location?: number, group?: number}} PageItems */

const TABLE_ROWS = 10;
const MIN_QUEUES = 6;
/** The chart draws at most this many splits. The rest of a group is one block. */
const CHART_SPLITS = 1200;
const MAX_PER_GROUP = 30;
/** The height that the headings and the ruler need. The queues and the groups share the rest. */
const FIXED_HEIGHT = 185;
const ROOMY = 420;
const PHONE = 400;

/** @param {Room} room */
const queuesHeight = ({ height }) => Math.max(0, 0.52 * (height - FIXED_HEIGHT));

/** @type {(items: PageItems, room: Room, input?: {rawSplits: number, groups: number}) => GroupingWindow} */
export function windowFor({ split, location, group }, room, input) {
  const { width, asTables } = room;
  const rows = Math.max(MIN_QUEUES, Math.floor(queuesHeight(room) / MIN_ROW));
  const columns = Math.min(groupCapacity(width), input?.groups ?? 1);
  /** @type {(at: number | undefined, capacity: number) => GroupingWindow['ruler']} */
  const page = (at, capacity) => ({ at, count: asTables ? TABLE_ROWS : Math.max(1, capacity) });
  return {
    ruler: page(split, rulerCapacity(width, input?.rawSplits ?? 0)),
    locations: page(location, rows),
    groups: page(group, groupCapacity(width)),
    perLocation: queueCapacity(width),
    perGroup: Math.min(MAX_PER_GROUP, Math.ceil(CHART_SPLITS / columns)),
  };
}

/** @typedef {{trace: Trace, room: Room, pointing: Pointing}} PartProps */

/** @param {PartProps} props */
function Ruler({ trace, room: { width, height }, pointing }) {
  const layout = useMemo(() => layOutRuler(trace, width, height >= ROOMY), [trace, width, height]);
  return h(Drawing, { label: 'Files and their raw splits', layout, pointing });
}

/** @param {PartProps} props */
function Queues({ trace, room, pointing }) {
  const layout = useMemo(
    () => layOutQueues(trace, room.width, queuesHeight(room)),
    [trace, room.width, room.height],
  );
  return h(Drawing, { label: 'The splits of each host and rack', layout, pointing });
}

/** @param {PartProps} props */
function Groups({ trace, room: { width }, pointing }) {
  const { ref, height } = useSize();
  const layout = useMemo(() => height > 0 && layOutGroups(trace, width, height), [trace, width, height]);
  return h(
    'div',
    { class: 'splits-chart', ref },
    layout && h(Drawing, { label: 'The groups', layout, pointing }),
  );
}

/** @type {(name: string, label: string) => import('preact').ComponentChild} */
const key = (name, label) => h('span', null, h('i', { class: name }), label);

const Legend = () =>
  h(
    'p',
    { class: 'splits-legend note', 'aria-hidden': true },
    key('is-left', 'not grouped yet'),
    key('is-grouped', 'grouped here'),
    key('is-lost', 'grouped elsewhere'),
  );

/** @param {PartProps & {groupsAreTasks: boolean, observed?: number, onPage: (items: PageItems) => void}} props */
export function Parts({ trace, room, pointing, groupsAreTasks, observed, onPage }) {
  const { ruler, locations, groups } = trace;
  const part = { trace, room, pointing };
  const onSelect = groupsAreTasks
    ? (/** @type {number} */ id) => pointing.onPress({ kind: 'group', id })
    : null;
  const sections = [
    h(
      Section,
      {
        key: 'files',
        title: 'Files',
        summary: filesSummary(trace),
        page: {
          nouns: 'splits',
          first: ruler[0],
          size: ruler.length,
          total: trace.rawSplits,
          onMove: (split) => onPage({ split }),
        },
      },
      room.asTables ? h(SplitTable, { trace }) : h(Ruler, part),
    ),
    locations.length === 0
      ? h(Section, {
          key: 'hosts',
          title: 'Hosts',
          summary: 'They do not affect the count, since nothing is grouped',
        })
      : h(
          Section,
          {
            key: 'hosts',
            title: 'Hosts',
            summary: placementSummary(trace),
            aside: !room.asTables && h(Legend, null),
            page: {
              nouns: 'hosts',
              first: locations[0].index,
              size: locations.length,
              total: trace.locationCount,
              onMove: (location) => onPage({ location }),
            },
          },
          room.asTables ? h(QueueTable, { trace }) : h(Queues, part),
        ),
    h(
      Section,
      {
        key: 'groups',
        title: 'Groups',
        summary: groupsSummary(trace) + (observed === undefined ? '' : `; ${count(observed)} observed`),
        page: {
          nouns: 'groups',
          first: groups[0].index,
          size: groups.length,
          total: trace.groupCount,
          base: trace.firstGroup,
          onMove: (group) => onPage({ group }),
        },
      },
      room.asTables ? h(GroupTable, { trace, onSelect }) : h(Groups, part),
    ),
  ];
  // A phone has no room for all three, so it starts with the outcome.
  if (room.width < PHONE) sections.reverse();
  return h('div', { class: 'splits-parts', style: { width: `${room.width}px` } }, sections);
}
