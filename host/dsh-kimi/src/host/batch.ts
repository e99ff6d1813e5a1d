import type { SearchResult } from './dsh.ts';

/** The queries of one `web_search` call share a signal. */
const batches = new WeakMap<AbortSignal, Promise<SearchResult>[]>();

/**
 * When one query fails, DSH cancels the others of its call and discards their results, paid for or not. So a failure
 * waits for the others, and is a note beside their results unless they all fail.
 */
export async function inBatch(search: Promise<SearchResult>, signal: AbortSignal): Promise<SearchResult> {
  const batch = batches.get(signal) ?? [];
  batches.set(signal, batch);
  batch.push(search);
  try {
    return await search;
  } catch (error) {
    const outcomes = await Promise.allSettled(batch);
    if (signal.aborted || outcomes.every(({ status }) => status === 'rejected')) throw error;
    return { content: `This query failed. ${(error as Error).message}`, sources: [], truncated: false };
  } finally {
    batches.delete(signal);
  }
}
