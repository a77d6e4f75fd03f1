import { isDeepStrictEqual as same } from 'node:util';
import type { DebateChange, DebateHead, DebateView } from '../../contract/debate-view.ts';
import type { Entry } from '../../contract/entry.ts';
import type { LiveTurn, TurnEvent } from '../../contract/live-turn.ts';

function turnEvents(before: LiveTurn, after: LiveTurn): TurnEvent[] {
  if (before === after) return [];
  const events: TurnEvent[] = [];
  const keep = after.text.startsWith(before.text) ? before.text.length : 0;
  if (keep < before.text.length) events.push({ type: 'restart', keep });
  if (keep < after.text.length) events.push({ type: 'text', text: after.text.slice(keep) });
  for (const [index, tool] of after.tools.entries()) {
    if (!same(tool, before.tools[index])) events.push({ type: 'tool', tool });
  }
  // Text and tools clear a wait, so one that still stands is said again after them.
  if (!same(before.wait, after.wait) || (after.wait && events.length > 0))
    events.push({ type: 'wait', wait: after.wait });
  if (after.done && !before.done) events.push({ type: 'done' });
  return events;
}

function headChanges(before: DebateHead, after: DebateHead): DebateChange[] {
  const changed = Object.entries(after).filter(
    ([key, value]) => !same(value, before[key as keyof DebateHead]),
  );
  return changed.length ? [{ type: 'head', head: Object.fromEntries(changed) }] : [];
}

/** The changes that lead from one view to the next; nothing if only a new snapshot can. */
export function changesBetween(before: DebateView, after: DebateView): DebateChange[] | undefined {
  const { entries, live, artifacts, ...head } = after;
  const isKept = (entry: Entry, index: number) => entry === entries[index] || same(entry, entries[index]);
  if (before.entries !== entries && !before.entries.every(isKept)) return undefined;
  const added = entries.slice(before.entries.length);
  const accounted = new Set([...added, ...live].map(({ id }) => id));
  if (!before.live.every(({ id }) => accounted.has(id))) return undefined;

  const changes: DebateChange[] = added.map((entry) => ({ type: 'entry', entry }));
  for (const turn of live) {
    const shown = before.live.find(({ id }) => id === turn.id);
    if (!shown) changes.push({ type: 'turn-started', turn });
    else
      changes.push(
        ...turnEvents(shown, turn).map((event) => ({ type: 'turn-event' as const, turnID: turn.id, event })),
      );
  }
  if (!same(before.artifacts, artifacts)) changes.push({ type: 'artifacts', artifacts });
  return [...changes, ...headChanges(before, head)];
}
