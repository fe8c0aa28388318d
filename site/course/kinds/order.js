// Items to put in order. Pressing one appends it, so a right order takes one press an item.

import { h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { button } from '../../ui/controls.js';
import { Phrase } from '../parts.js';
import { readList, unmarked, writeList } from './answer.js';

/** @import { AnswerOption } from '../../../build/engine.js' */

/** @param {import('../fields.js').ControlProps} props */
export function Order({ field, answer, onAnswer, aria }) {
  const { items = [] } = field;
  const placed = readList(answer, items);
  const left = items.filter((item) => !placed.includes(item));
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [move, setMove] = useState({ spoken: '', focus: '' });

  // The button that was pressed has moved or gone, and the focus must not fall back to the page.
  useLayoutEffect(() => {
    const buttons = [...(frame.current?.querySelectorAll('button') ?? [])];
    if (move.focus) buttons.find(({ value }) => value === move.focus)?.focus();
  }, [move]);

  /** @param {AnswerOption} item */
  const nameOf = (item) => unmarked(item.text ?? item.id);
  /**
   * @param {AnswerOption} item
   * @param {number} index Where it goes, or -1 to take it back.
   * @param {string} focus The value of the button that takes the focus.
   */
  const put = (item, index, focus) => {
    const others = placed.filter((other) => other !== item);
    onAnswer(writeList(index < 0 ? others : others.toSpliced(index, 0, item)));
    setMove({ spoken: `${nameOf(item)} is ${index < 0 ? 'taken back' : `number ${index + 1}`}.`, focus });
  };
  /** @type {(item: AnswerOption, verb: string, label: string, mark: string, onClick: () => void) => import('preact').ComponentChild} */
  const tool = (item, verb, label, mark, onClick) =>
    button(mark, onClick, { value: `${verb} ${item.id}`, 'aria-label': label });

  return h(
    'div',
    { ...aria, ref: frame, role: 'group', class: 'course-order' },
    h(
      'ol',
      { 'aria-label': 'Your order', hidden: placed.length === 0 },
      placed.map((item, i) =>
        h(
          'li',
          { key: item.id },
          h('span', { class: 'note', 'aria-hidden': true }, i + 1),
          h(Phrase, { text: item.text ?? item.id }),
          i > 0 &&
            tool(item, 'raise', `Move up: ${nameOf(item)}`, '↑', () =>
              put(item, i - 1, `${i > 1 ? 'raise' : 'remove'} ${item.id}`),
            ),
          tool(item, 'remove', `Take back: ${nameOf(item)}`, '×', () => put(item, -1, `add ${item.id}`)),
        ),
      ),
    ),
    left.length > 0 && h('p', { class: 'note' }, `Press what comes ${placed.length > 0 ? 'next' : 'first'}.`),
    h(
      'div',
      { class: 'course-chips' },
      left.map((item, i) => {
        const neighbour = left[i + 1] ?? left[i - 1];
        const focus = neighbour ? `add ${neighbour.id}` : `remove ${item.id}`;
        return button(h(Phrase, { text: item.text ?? item.id }), () => put(item, placed.length, focus), {
          key: item.id,
          value: `add ${item.id}`,
        });
      }),
    ),
    h('p', { class: 'course-spoken', 'aria-live': 'polite' }, move.spoken),
  );
}
