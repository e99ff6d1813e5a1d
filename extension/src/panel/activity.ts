import type { Activity } from '../state.ts';
import { drawList, h, text } from './dom.ts';
import type { PanelModel } from './model.ts';

function activityRow({ time, agent, kind, subject, error, count }: Activity): HTMLElement {
  const clock = new Date(time).toLocaleTimeString(document.documentElement.lang, { hourCycle: 'h23' });
  return h(
    'li',
    { class: 'row', 'data-activity': kind },
    h(
      'span',
      { class: 'label grow' },
      h(
        'span',
        { class: 'step', title: subject },
        text(`did_${kind}`) || kind,
        subject && h('b', null, ` ${subject}`),
        count > 1 && ` ×${count}`,
      ),
      h('span', { class: 'step muted' }, error && h('span', { class: 'failed' }, `${text('failed', error)} · `), agent),
    ),
    h('time', { class: 'muted' }, clock),
  );
}

export function activityList(model: PanelModel): HTMLElement {
  const list = h('ol', { class: 'list' });
  const section = h('section', { id: 'activity' }, h('h2', null, text('activityTitle')), list);
  model.show(
    () => model.state.activity,
    (entries) => {
      section.hidden = entries.length === 0;
      drawList(list, entries, activityRow);
    },
  );
  return section;
}
