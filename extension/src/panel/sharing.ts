import type { AgentInfo } from '@dsh-bridge/protocol';
import type { GrantView } from '../state.ts';
import { drawList, h, prose, text } from './dom.ts';
import { agentLabel, tabLabel } from './labels.ts';
import type { PanelModel } from './model.ts';
import type { TabSummary } from './services.ts';

function grantCard(model: PanelModel, grant: GrantView): HTMLElement {
  const phase = grant.paused ? 'paused' : grant.used ? 'active' : 'waiting';
  const button = (action: string, label: string, run: () => Promise<unknown>, disabled = false): HTMLElement =>
    h(
      'button',
      { 'data-action': action, 'data-focus': action + grant.id, disabled, onclick: () => model.report(run()) },
      text(label),
    );
  const stop = button('stop', 'stop', () => model.send('stop', grant.id));
  stop.className = 'danger';
  stop.ariaLabel = text('stopSharing', grant.title);
  const pickLabel = grant.pick === 'picking' ? 'pickCancel' : 'pick';
  return h(
    'li',
    { class: 'card', 'data-grant': phase, 'data-tab': grant.tabId },
    h('div', { class: 'row' }, tabLabel(grant.title, grant.origin), stop),
    h(
      'div',
      { class: 'row' },
      h('span', { class: 'phase grow' }, text(`grant_${phase}`, grant.agent?.name ?? 'DSH')),
      button('pick', pickLabel, () => model.send('togglePick', grant.tabId), grant.paused),
    ),
    grant.pick && h('p', { class: 'muted', role: 'status', 'data-pick': grant.pick }, text(`pick_${grant.pick}`)),
  );
}

export function grantList(model: PanelModel): HTMLElement {
  const list = h('ul', { class: 'stack' });
  const section = h('section', { id: 'grants' }, h('h2', null, text('grantsTitle')), list);
  model.show(
    () => model.state.grants,
    (grants) => {
      section.hidden = grants.length === 0;
      drawList(list, grants, (grant) => grantCard(model, grant));
    },
  );
  return section;
}

function tabRow(model: PanelModel, tab: TabSummary, agent: AgentInfo | undefined, shared: boolean): HTMLElement {
  const share = h(
    'button',
    {
      class: tab.current && 'primary',
      'data-action': 'share',
      'data-focus': `share${tab.id}`,
      'aria-label': agent && !shared && text('shareWith', tab.title, agent.name),
      disabled: !agent || shared,
      onclick: () => agent && model.report(model.sendOnGesture('share', tab.id, tab.url, agent.id)),
    },
    text(shared ? 'shared' : 'share'),
  );
  return h('li', { class: 'row', 'data-tab': tab.id }, tabLabel(tab.title, tab.url), share);
}

/** The agents to choose from, and the tabs to share with the chosen one. */
export function shareSection(model: PanelModel): HTMLElement {
  let chosenId: string | undefined;
  // DSH conversations get their tabs by `@`, in their own prompt.
  const agents = (): AgentInfo[] => model.state.agents.filter(({ kind }) => kind !== 'dsh');
  const chosen = (): AgentInfo | undefined =>
    agents().length === 1 ? agents()[0] : agents().find(({ id }) => id === chosenId);
  const choose = (id: string): void => {
    chosenId = id;
    model.notify();
  };

  const agentList = h('div', { id: 'agents', class: 'list', role: 'radiogroup', 'aria-label': text('agentsTitle') });
  const noAgents = h('p', { id: 'no-agents', class: 'empty' }, ...prose(text('agentsNone')));
  const chooseFirst = h('p', { class: 'muted' }, text('agentsChoose'));
  const currentList = h('ul', { id: 'current-tab', class: 'list' });
  const noCurrent = h('p', { class: 'empty' }, text('tabUnshareable'));
  const otherList = h('ul', { class: 'list' });
  const otherSummary = h('summary');
  const others = h('details', { id: 'other-tabs' }, otherSummary, otherList);
  const view = h(
    'div',
    { class: 'sections' },
    h('section', null, h('h2', null, text('agentsTitle')), agentList, noAgents, chooseFirst),
    h('section', null, h('h2', null, text('tabTitle')), currentList, noCurrent, others),
  );

  model.show(
    () => model.state.connection.status === 'connected',
    (connected) => (view.hidden = !connected),
  );
  model.show(
    () => ({ all: agents(), agent: chosen() }),
    ({ all, agent }) => {
      noAgents.hidden = all.length > 0;
      chooseFirst.hidden = all.length === 0 || agent !== undefined;
      drawList(agentList, all, (info) => {
        const radio = h('input', { type: 'radio', name: 'agent', value: info.id, onchange: () => choose(info.id) });
        return h('label', { class: 'row' }, radio, agentLabel(info));
      });
      for (const radio of agentList.querySelectorAll('input')) radio.checked = radio.value === agent?.id;
    },
  );
  model.show(
    () => {
      const agent = chosen();
      const held = model.state.grants.filter((grant) => agent && grant.agent?.id === agent.id && !grant.paused);
      return model.tabs.map((tab) => ({ tab, agent, shared: held.some(({ tabId }) => tabId === tab.id) }));
    },
    (rows) => {
      const draw = (list: HTMLElement, current: boolean): number => {
        const items = rows.filter(({ tab }) => tab.current === current);
        drawList(list, items, ({ tab, agent, shared }) => tabRow(model, tab, agent, shared));
        return items.length;
      };
      noCurrent.hidden = draw(currentList, true) > 0;
      const count = draw(otherList, false);
      others.hidden = count === 0;
      otherSummary.textContent = text('tabsOther', String(count));
    },
  );
  return view;
}
