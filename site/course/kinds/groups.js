// Items to sort into groups. Each has the groups beside it as radio buttons, so nothing is dragged.

import { h } from 'preact';
import { Phrase } from '../parts.js';
import { Tick } from '../tick.js';
import { readEntries, usePartTicks, writeEntry } from './answer.js';

/** @param {import('../fields.js').ControlProps} props */
export function Groups({ field, answer, onAnswer, conditions, aria }) {
  const { items = [], options = [] } = field;
  const entries = readEntries(answer, items);
  const tickOf = usePartTicks(conditions, entries);
  return h(
    'div',
    { role: 'group', class: 'course-groups', 'aria-labelledby': aria['aria-labelledby'] },
    items.map((item, i) => {
      const name = `${field.id}-${i}`;
      const condition = tickOf(item.id);
      return h(
        'div',
        {
          key: item.id,
          role: 'radiogroup',
          'aria-labelledby': `item-${name}`,
          'aria-describedby': `tick-${name}`,
          'aria-invalid': Boolean(condition) && condition?.outcome !== 'right',
        },
        h('p', { id: `item-${name}` }, h(Phrase, { text: item.text ?? item.id })),
        h(
          'div',
          { class: 'course-chips' },
          options.map(({ id, text = id }) =>
            h(
              'label',
              { key: id },
              h('input', {
                type: 'radio',
                name,
                checked: entries.get(item.id) === id,
                onChange: () => onAnswer(writeEntry(entries, item.id, id)),
              }),
              h(Phrase, { text }),
            ),
          ),
        ),
        h('div', { id: `tick-${name}` }, condition && h(Tick, { condition: { ...condition, text: '' } })),
      );
    }),
  );
}
