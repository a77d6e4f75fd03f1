import type { StoreApi } from 'zustand';

/** A browser keeps only a few megabytes, so a longer draft lasts until the page is reloaded. */
export const LONGEST_DRAFT = 200_000;

/**
 * Keeps what is typed in a form across reloads, and returns what was kept before. `typedIn` gives nothing for an
 * untouched form, so that one window does not wipe what another is writing.
 */
export function keepDraft<State, Typed>(
  name: string,
  store: StoreApi<State>,
  typedIn: (state: State) => Typed | undefined,
): Typed | undefined {
  const key = `riff.${name}`;
  let saved: string | undefined;
  store.subscribe((state) => {
    const typed = JSON.stringify(typedIn(state));
    if (typed === saved) return;
    saved = typed;
    localStorage.removeItem(key);
    if (typed && typed.length < LONGEST_DRAFT) localStorage.setItem(key, typed);
  });
  return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
}
