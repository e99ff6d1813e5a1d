import type { Question } from '../state.ts';
import { drawList, h, text, type Child } from './dom.ts';
import { agentLabel, tabLabel } from './labels.ts';
import type { PanelModel } from './model.ts';
import type { TabSummary } from './services.ts';

/** A question can appear or move under the pointer at a moment that a page chose, so its yes is not live at once. */
const ARMING_MS = 500;

interface Asked {
  question: Question;
  /** The tab that a yes to `share` would give. */
  tab: TabSummary | undefined;
  position: number;
}

function details({ question, tab }: Asked): Child[] {
  const origin = (value: string): HTMLElement => h('p', { class: 'origin' }, value);
  switch (question.about) {
    case 'share':
      return [
        h('div', { class: 'row' }, agentLabel(question.agent)),
        tab ? h('div', { class: 'row' }, tabLabel(tab.title, tab.url)) : h('p', null, text('tabUnshareable')),
      ];
    case 'upload':
      return [origin(question.origin), h('ul', { class: 'files' }, ...question.files.map((f) => h('li', null, f)))];
    case 'lend':
      return [h('p', null, text('lendHelp', question.title))];
    case 'move':
    case 'moved':
      return [origin(question.origin), h('p', { class: 'muted' }, text(`${question.about}Help`, question.title))];
  }
}

function questionCard(model: PanelModel, asked: Asked): HTMLElement {
  const { question, tab } = asked;
  const { id, about } = question;
  const agree = (): Promise<unknown> =>
    question.about === 'share' && tab
      ? model.sendOnGesture('share', tab.id, tab.url, question.agent.id)
      : model.sendOnGesture('answer', id, true);
  const yes = h(
    'button',
    { class: 'primary', 'data-action': 'allow', disabled: true, onclick: () => model.report(agree()) },
    text(about === 'share' ? 'shareThis' : 'allow'),
  );
  const no = h(
    'button',
    { 'data-action': 'deny', 'data-focus': `deny${id}`, onclick: () => model.report(model.send('answer', id, false)) },
    text(about === 'moved' ? 'stop' : 'deny'),
  );
  if (about !== 'share' || tab) setTimeout(() => (yes.disabled = false), ARMING_MS);
  return h(
    'section',
    { class: 'card question', 'data-question': about, 'aria-labelledby': `question-${id}` },
    h('h2', { id: `question-${id}` }, text(`question_${about}`, question.agent?.name ?? '')),
    ...details(asked),
    h('div', { class: 'row end' }, no, yes),
  );
}

export function questionList(model: PanelModel): HTMLElement {
  const list = h('div', { id: 'questions', class: 'stack', 'aria-live': 'assertive' });
  model.show(
    () =>
      model.state.questions.map((question, position) => {
        const tab = question.about === 'share' ? model.tabs.find(({ current }) => current) : undefined;
        return { question, tab, position };
      }),
    (asked) => drawList(list, asked, (one) => questionCard(model, one)),
  );
  return list;
}
