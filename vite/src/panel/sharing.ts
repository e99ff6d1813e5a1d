// Who holds the page, who may be given it, and who is asking.
import type { AgentInfo } from '@dsh-bridge/protocol';
import type { Provider } from '../runtime/provider.ts';
import { button, element, type Child } from './elements.ts';

export function sharingRows(provider: Provider): HTMLElement[] {
  const grants = [...provider.grants.values()];
  const questions = [...provider.questions.values()];
  const listed = new Set([...grants, ...questions].map(({ agent }) => agent?.id));
  // DSH gets a page by `@`, for one prompt.
  const others = provider.agents.filter(({ id, kind }) => !listed.has(id) && kind !== 'dsh' && kind !== 'control');
  const rows = [
    ...questions.map(({ id, agent }) =>
      row(
        agent,
        'wants to lend this page to DSH',
        button('Decline', () => provider.answer(id, false)),
        button('Allow', () => provider.answer(id, true), PRIMARY),
      ),
    ),
    ...grants.map(({ id, agent }) =>
      row(
        agent,
        agent ? 'has this page' : 'gets this page with its prompt',
        button('Stop', () => provider.stop(id), STOP),
      ),
    ),
    ...others.map((agent) =>
      row(
        agent,
        '',
        button('Share', () => provider.share(agent.id), PRIMARY),
      ),
    ),
  ];
  if (rows.length > 0 || !provider.isConnected) return rows;
  return [element('p', { className: 'muted' }, 'No agent has this page. Type @ in DSH, or start another agent.')];
}

const PRIMARY = { className: 'primary' };
const STOP = { className: 'stop' };

function row(agent: AgentInfo | undefined, state: string, ...buttons: Child[]): HTMLElement {
  const folder = agent?.folder && element('div', { className: 'muted clipped', title: agent.folder }, agent.folder);
  const who = element('div', { className: 'grow' }, element('strong', {}, agent?.name ?? 'DSH'), ` ${state}`, folder);
  return element('div', { className: 'row' }, who, ...buttons);
}
