// What the worker and the side panel say to each other. Nothing here leaves the browser.
import type { AgentInfo, BridgeError, ErrorCode } from '@dsh-bridge/protocol';

export const PANEL_PAGE = 'panel.html';

export interface ConnectionState {
  /**
   * `unpaired`: there is no secret yet. `offline`: no host answers. `rejected`: what answers on the port does not know
   * this browser's secret. `mismatch`: the host shares no protocol version.
   */
  status: 'unpaired' | 'connecting' | 'connected' | 'offline' | 'rejected' | 'mismatch';
  port: number;
}

export interface GrantView {
  id: string;
  tabId: number;
  title: string;
  origin: string;
  /** Left out for a ticket that no agent has presented yet. */
  agent?: AgentInfo;
  used: boolean;
  /** The tab is on an origin that the person has not confirmed. */
  paused: boolean;
  pick?: 'picking' | 'picked';
}

export type Question = { id: string } & (
  | { about: 'share'; agent: AgentInfo }
  | { about: 'upload'; agent: AgentInfo; origin: string; files: string[] }
  | { about: 'lend'; agent: AgentInfo; grant: string; title: string }
  // `moved`: the page went there by itself. `move`: an agent wants to take it there.
  | { about: 'moved' | 'move'; tabId: number; title: string; origin: string; agent?: AgentInfo }
);

export interface Activity {
  time: number;
  agent: string;
  /** An operation's kind, or an action's. */
  kind: string;
  /** The element or origin. Never what was typed. */
  subject?: string;
  error?: ErrorCode;
  count: number;
}

export interface PanelState {
  scratch: boolean;
  connection: ConnectionState;
  dshOrigin: string;
  forbiddenPorts: number[];
  agents: AgentInfo[];
  grants: GrantView[];
  questions: Question[];
  /** Newest first. */
  activity: Activity[];
}

export interface PanelCommands {
  pair(port: number, secret: string): Promise<void>;
  forget(): void;
  /** Tries now, on `port` if given. */
  reconnect(port?: number): Promise<void>;
  setDshOrigin(origin: string): Promise<void>;
  /** `seenUrl` is what the person saw of the tab. With no agent the grant is a ticket. Gives the grant's id. */
  share(tabId: number, seenUrl: string, agent?: string): Promise<string>;
  stop(grant: string): void;
  withdraw(ticket: string): void;
  answer(question: string, allowed: boolean): void;
  togglePick(tabId: number): Promise<void>;
}

export interface ToWorker {
  id: number;
  command: keyof PanelCommands;
  parameters: unknown[];
}

export type ToPanel = { state: PanelState } | { id: number; value?: unknown; error?: BridgeError };
