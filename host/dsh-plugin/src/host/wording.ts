// What the model reads about its pages. A page's own words go in a note of ours, never in the person's message.
import { toFailure, webUrl } from '@dsh-bridge/link';
import { TOOL_INSTRUCTIONS, type ListedPage } from '@dsh-bridge/protocol';
import type { Message } from './dsh.ts';

const TITLE_CHARS = 120;
const ADDRESS_CHARS = 200;

/** A page that a prompt named: attached, or the reason why not. */
export type Attachment = ListedPage | string;

/** DSH gives a model only an error's message, so the code and the hint go in it. */
export function errorText(thrown: unknown): string {
  const { code, message, hint } = toFailure(thrown).error;
  return `${code}: ${message}\n${hint}`;
}

/** Stands where the marker was. */
export function mention(attachment: Attachment | undefined): string {
  if (typeof attachment !== 'object') return '[page not attached]';
  return `[${attachment.id}: ${webUrl(attachment.url)?.host ?? 'attached'}]`;
}

function pageLine({ id, title, url }: ListedPage): string {
  const visible = title.replace(/[\p{Cc}\s]+/gu, ' ').replace(/\p{Cf}/gu, '');
  const quoted = JSON.stringify([...visible.trim()].slice(0, TITLE_CHARS).join(''));
  const { origin = '', pathname = '' } = webUrl(url) ?? {};
  return `${id} ${quoted} ${(origin + pathname).slice(0, ADDRESS_CHARS)}`;
}

export function note(attachments: Attachment[]): Message {
  const pages = attachments.filter((attachment) => typeof attachment === 'object').map(pageLine);
  const failures = attachments.filter((attachment) => typeof attachment === 'string');
  const lines = [
    ...(pages.length > 0 ? [TOOL_INSTRUCTIONS, 'Attached for this turn only:', ...new Set(pages)] : []),
    ...new Set(failures.map((failure) => `A page was not attached. ${failure}`)),
  ];
  const content = [{ type: 'text', text: lines.join('\n') }];
  return { id: crypto.randomUUID(), role: 'user', source: { kind: 'dsh-bridge' }, content };
}
