// Tasks or routes to pick, by pressing tasks on the drawing or by ticking boxes here.

import { h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { prediction } from '../../dag/state.js';
import { readList, writeList } from './answer.js';

/** @import { Pickable, PickedTask } from '../../../build/engine.js' */
/** @import { Target } from '../../state/target.js' */

/** @param {PickedTask} task */
const nameOf = ({ vertex, task }) => `${vertex}.${task}`;

/** @param {import('../fields.js').ControlProps} props */
export function Pick({ field, answer, onAnswer, conditions, aria }) {
  const { pickables = [] } = field;
  const picked = readList(answer, pickables);
  const routes = pickables.some(({ tasks }) => tasks.length > 1);
  // A route takes two presses, and this is the task of the first.
  const [anchor, setAnchor] = useState(/** @type {PickedTask | null} */ (null));
  const [spoken, speak] = useState('');
  // Once the picks are right, the learner presses tasks to queryFor them.
  const settled = conditions.some(({ outcome }) => outcome === 'right');

  /** @param {Pickable} pickable */
  const toggle = (pickable) =>
    onAnswer(writeList(pickables.filter((p) => picked.includes(p) !== (p === pickable))));

  /** @param {Target} target */
  const onPress = (target) => {
    if (settled || target.kind !== 'task') return;
    /** @type {(pickable: Pickable, task: PickedTask) => boolean} */
    const has = ({ tasks }, task) => tasks.some((t) => nameOf(t) === nameOf(task));
    const touching = pickables.filter((p) => has(p, target));
    if (touching.length === 0) return;
    const whole = touching.find(
      (p) => !routes || (anchor && anchor.vertex !== target.vertex && has(p, anchor)),
    );
    if (whole) {
      toggle(whole);
      speak(`${whole.id} is ${picked.includes(whole) ? 'no longer picked' : 'picked'}.`);
      setAnchor(null);
    } else {
      const again = anchor && nameOf(anchor) === nameOf(target);
      speak(again ? 'No route is begun.' : `A route is begun at ${nameOf(target)}. Pick its other end.`);
      setAnchor(again ? null : target);
    }
  };

  const help = routes
    ? 'Press a task at each end of a route to draw it, and again to rub it out.'
    : 'Press a task to pick it, and again to drop it.';
  useLayoutEffect(() => {
    const marks = picked.map(({ tasks }) => tasks);
    prediction.value = {
      marks: anchor ? [...marks, [anchor]] : marks,
      help: `${settled ? 'Select a task to see its routes.' : help} Your prediction is dashed.`,
      onPress,
    };
  }, [answer, anchor, settled]);
  useLayoutEffect(
    () => () => {
      prediction.value = null;
    },
    [],
  );

  /** @param {Pickable} pickable */
  const lineOf = ({ tasks: [first] }) => (routes ? nameOf(first) : first.vertex);
  return h(
    'div',
    { ...aria, role: 'group', class: 'course-pick' },
    h(
      'p',
      { class: 'note' },
      routes ? 'Draw them on the plan, or tick them here.' : 'Press them on the plan, or tick them here.',
    ),
    [...new Set(pickables.map(lineOf))].map((name) =>
      h(
        'div',
        { key: name, class: 'course-pick-line' },
        routes && h('code', { 'aria-hidden': true }, `${name} →`),
        h(
          'div',
          { class: 'course-chips' },
          pickables
            .filter((pickable) => lineOf(pickable) === name)
            .map((pickable) =>
              h(
                'label',
                { key: pickable.id },
                h('input', {
                  type: 'checkbox',
                  'aria-label': pickable.tasks.map(nameOf).join(' to '),
                  checked: picked.includes(pickable),
                  onChange: () => toggle(pickable),
                }),
                h('code', null, nameOf(pickable.tasks[pickable.tasks.length - 1])),
              ),
            ),
        ),
      ),
    ),
    h('p', { class: 'course-spoken', 'aria-live': 'polite' }, spoken),
  );
}
