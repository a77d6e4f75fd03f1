import { useEffect, useState } from 'react';
import { messageOf } from '../../../core/contract/errors.ts';
import type { SearchResult } from '../../../core/contract/library.ts';
import { api } from '../../connection/index.ts';

const DEBOUNCE_MS = 120;
const MOST_HITS = 50;

export interface Answer extends SearchResult {
  query: string;
  error?: string;
}

const none: Answer = { query: '', hits: [], more: false };

/** The last answer stays until the next one is in, so that the list does not blink at each key. */
export function useSearch(query: string): Answer {
  const [answer, setAnswer] = useState(none);
  useEffect(() => {
    if (!query) return setAnswer(none);
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const result = await api.debates
        .search({ query, limit: MOST_HITS }, { signal: stale.signal })
        .catch((error) => ({ ...none, error: messageOf(error) }));
      if (!stale.signal.aborted) setAnswer({ ...result, query });
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [query]);
  return query ? answer : none;
}
