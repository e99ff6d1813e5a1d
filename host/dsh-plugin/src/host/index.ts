// The plugin's host half: ties a prompt's markers to the life of its turn.
import { existsSync, readFileSync } from 'node:fs';
import type { HostLocation } from '@dsh-bridge/link/node';
import { Bridge } from './bridge.ts';
import type { Context } from './dsh.ts';
import { Markers, markersIn, replaceMarkers } from './markers.ts';
import { serveRoutes } from './serve.ts';
import { Turn } from './turn.ts';
import { mention, note } from './wording.ts';

export const name = 'dsh-bridge';
export const inject = ['tools', 'llm', 'attachments', 'connection', 'webServer'];

/** `dsh-bridge setup dsh` leaves this file, since DSH may run with another PATH and environment. */
function hostLocation(): HostLocation {
  const file = new URL('bridge.json', import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

export function apply(ctx: Context): void {
  const bridge = new Bridge(hostLocation(), () => ctx.webServer.port);
  const markers = new Markers((tickets) => bridge.release(tickets));
  const turns = new Map<string, Turn>();

  async function endTurn(sessionId: string): Promise<void> {
    const turn = turns.get(sessionId);
    turns.delete(sessionId);
    await turn?.end();
  }

  serveRoutes(ctx, bridge, markers);

  ctx.on('agent/inbox/inserted', ({ agent, message }) => markers.queued(agent.session.id, message));
  ctx.on('agent/inbox/discarded', ({ agent, message }) => markers.discarded(agent.session.id, message));

  ctx.on('agent/inbox/claimed', ({ agent, message }) => {
    for (const [marker, ticket] of markers.claim(agent.session.id, message)) {
      const turn = turns.get(agent.session.id) ?? new Turn(ctx, agent, bridge);
      turns.set(agent.session.id, turn);
      turn.claim(marker, ticket);
    }
  });

  // First in line, so that it sees what other plugins leave of the step.
  ctx.on(
    'agent/pre-step',
    async ({ agent, signal }, next) => {
      const decision = await next();
      if (decision.kind !== 'enter') return decision;
      const entered = decision.messages.flatMap(markersIn);
      const attachments = await turns.get(agent.session.id)?.consume(entered, signal);
      if (entered.length === 0) return decision;
      const messages = decision.messages.map((message) =>
        replaceMarkers(message, (marker) => mention(attachments?.get(marker))),
      );
      return { ...decision, messages: attachments?.size ? [...messages, note([...attachments.values()])] : messages };
    },
    { prepend: true },
  );

  // The one event that comes however a turn ends.
  ctx.on('session/event', (session, event) => {
    if (event.type === 'turn/end') void endTurn(session.id);
  });

  ctx.on('agent/disposed', ({ agent }) => {
    void endTurn(agent.session.id);
    void markers.revoke((entry) => entry.sessionId === agent.session.id);
  });

  ctx.effect(() => async () => {
    await Promise.all([markers.revoke(() => true), ...[...turns.keys()].map(endTurn)]);
    bridge.close();
  });
}
