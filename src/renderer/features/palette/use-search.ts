import { useEffect, useState } from 'react';
import { messageOf } from '../../../core/contract/errors.ts';
import type { SearchResult } from '../../../core/contract/library.ts';
import { api } from '../../connection/index.ts';

const MOST_HITS = 50;

export interface Answer extends SearchResult {
  query: string;
  error?: string;
}

const none: Answer = { query: '', hits: [], more: false };

/**
 * Each key asks at once, and calls off the search before it. The last answer stays until the next one is in, so that
 * the list does not blink. The empty query is sent too: it lets the core look for changes while the user types.
 */
export function useSearch(query: string): Answer {
  const [answer, setAnswer] = useState(none);
  useEffect(() => {
    if (!query) setAnswer(none);
    let asking: AbortController | undefined = new AbortController();
    const { signal } = asking;
    void api.debates
      .search({ query, limit: MOST_HITS }, { signal })
      .catch((error) => ({ ...none, error: messageOf(error) }))
      .then((result) => {
        asking = undefined;
        if (query && !signal.aborted) setAnswer({ ...result, query });
      });
    return () => asking?.abort();
  }, [query]);
  return query ? answer : none;
}
