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
    let stale = false;
    const timer = setTimeout(async () => {
      const result = await api.debates
        .search({ query, limit: MOST_HITS })
        .catch((error) => ({ ...none, error: messageOf(error) }));
      if (!stale) setAnswer({ ...result, query });
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      stale = true;
    };
  }, [query]);
  return query ? answer : none;
}
