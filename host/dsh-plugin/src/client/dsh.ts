// The part of DSH 0.2.1's client API that this plugin uses.
import type { ReactNode } from 'react';

export type Dispose = () => void;

/** A chip in the composer. It outlives a reload, so `ref` holds all that is needed to send it. */
export interface Reference {
  source: string;
  ref: string;
  label: string;
  clipboardText: string;
}

export interface Candidate {
  name: string;
  description: string;
  section: string;
  value: string;
}

export interface TriggerSource {
  trigger: '@';
  name: string;
  order: number;
  showGroupTitle: false;
  candidates(session: unknown, request: { query: string }): Promise<Candidate[]>;
  onPick(pick: { candidate: Candidate }): { insert: Reference };
  /** All the chips of one send are serialized at once, with one signal. */
  codec: { clipboardText(ref: string): string; serialize(ref: string, signal: AbortSignal): Promise<string> };
}

export interface DockProps {
  sessionId: string;
  input: { occurrences: readonly { ref: string }[] };
  inputActions: { captureInsertion(): object };
}

export interface SessionScope {
  bail(
    scope: SessionScope,
    event: 'slash/input-insert-reference',
    data: { reference: Reference; span: object },
  ): unknown;
}

export interface Context {
  effect(start: () => Dispose): void;
  sessions: { scope(sessionId: string): SessionScope };
  conversation: { input: { for(scope: SessionScope): { focus(): void } } };
  inputTriggers: { registerSource(source: TriggerSource): Dispose };
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): Dispose;
    bind(namespace: string): (key: string, values?: Record<string, string>) => string;
  };
  slots: {
    inject(slot: string, register: () => Dispose): void;
    register(
      entry: { name: string; id: string; order: number; locale: string },
      component: (props: DockProps) => ReactNode,
    ): Dispose;
  };
}
