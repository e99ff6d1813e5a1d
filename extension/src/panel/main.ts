import './panel.css';
import { activityList } from './activity.ts';
import { connectionCard, settings, statusPill } from './connection.ts';
import { h, text } from './dom.ts';
import { mountDsh } from './dsh/index.ts';
import { PanelModel } from './model.ts';
import { questionList } from './questions.ts';
import { createServices } from './services.ts';
import { grantList, shareSection } from './sharing.ts';

const VIEWS = ['share', 'dsh'] as const;
type View = (typeof VIEWS)[number];

function problemBar(model: PanelModel): HTMLElement {
  const message = h('span', { class: 'grow', role: 'alert' });
  const dismiss = h('button', { onclick: () => model.setProblem(undefined) }, text('dismiss'));
  const bar = h('div', { id: 'problem', class: 'notice row' }, message, dismiss);
  model.show(
    () => model.problem,
    (problem) => {
      bar.hidden = !problem;
      message.textContent = problem ?? '';
    },
  );
  return bar;
}

function mount(model: PanelModel): void {
  const count = h('span', { class: 'count' });
  const tab = (view: View, ...label: (string | Node)[]): HTMLElement =>
    h('button', { id: `tab-${view}`, role: 'tab', 'aria-controls': view, onclick: () => choose(view) }, ...label);
  const pane = (view: View): HTMLElement => h('div', { id: view, role: 'tabpanel', 'aria-labelledby': `tab-${view}` });
  const tabs = { share: tab('share', text('viewShare'), count), dsh: tab('dsh', 'DSH') };
  const panes = { share: pane('share'), dsh: pane('dsh') };
  let hasChosen = false;

  function show(shown: View): void {
    for (const view of VIEWS) {
      tabs[view].ariaSelected = String(view === shown);
      tabs[view].tabIndex = view === shown ? 0 : -1;
      panes[view].hidden = view !== shown;
    }
  }

  function choose(view: View): void {
    hasChosen = true;
    show(view);
    tabs[view].focus();
  }

  const onkeydown = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') choose(panes.share.hidden ? 'share' : 'dsh');
  };
  panes.share.className = 'sections';
  panes.share.append(
    connectionCard(model),
    grantList(model),
    shareSection(model),
    activityList(model),
    settings(model),
  );
  // Someone who has begun to use this view is not taken away from it when DSH comes up.
  panes.share.addEventListener('focusin', () => (hasChosen = true));
  document.body.append(
    h('header', null, h('div', { role: 'tablist', onkeydown }, tabs.share, tabs.dsh), statusPill(model)),
    h('main', null, problemBar(model), questionList(model), panes.share, panes.dsh),
  );
  model.show(
    () => model.state.grants.length,
    (grants) => (count.textContent = grants > 0 ? String(grants) : ''),
  );
  show('share');
  mountDsh(
    panes.dsh,
    createServices(model, (available) => available && !hasChosen && show('dsh')),
  );
}

document.documentElement.lang = text('language');
void PanelModel.open().then((model) => {
  if (model.state.scratch) document.body.append(h('p', { class: 'notice' }, text('scratchHelp')));
  else mount(model);
});
