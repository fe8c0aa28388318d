// The tools under the drawing: those that the selection has a use for.

import { h } from 'preact';
import { Toolbar } from '../../diagram/toolbar.js';
import { button } from '../../ui/controls.js';
import { comparison } from '../compare.js';
import { actions, addVertex, subject } from './actions.js';
import { Picker } from './picker.js';

export function Tools() {
  const of = subject.value;
  const first =
    of && 'movement' in of
      ? h(Picker, { of, keys: ['movement'], label: 'Movement' })
      : button('Add vertex', addVertex);
  return h(Toolbar, { actions, comparison, hasSelection: of !== null, tools: [first] });
}
