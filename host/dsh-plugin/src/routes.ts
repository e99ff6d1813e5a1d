import type { ListedPage } from '@dsh-bridge/protocol';

/** What the client half may ask of the host half: a POST of JSON to each name under `DSH_PLUGIN_ROUTES`. */
export interface Routes {
  /** Binds a ticket to a conversation. The marker goes in the prompt. */
  markers(body: { sessionId: string; ticket: string }): Promise<{ marker: string }>;
  pages(body: object): Promise<{ pages: ListedPage[] }>;
  reserve(body: { page: string }): Promise<{ ticket: string }>;
  release(body: { ticket: string }): Promise<object>;
  /** Starts the host, and makes a pairing nonce if asked. */
  host(body: { pair: boolean }): Promise<{ port: number; nonce?: string }>;
}

/** Copies DSH's cookie into the side panel's partition, where the frame's WebSocket can use it. */
export const COOKIE_ROUTE = 'cookie';

/** The copy is short-lived, so that a stale one cannot hide a new sign-in for long. */
export const COOKIE_LIFE_S = 180;
