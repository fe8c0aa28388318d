import { h } from 'preact';

export const Manual = () => h('div', { class: 'page' }, h('h2', null, 'Manual'));
