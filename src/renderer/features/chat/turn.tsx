import { CirclePause, GitFork, SkipForward } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { type Entry, isFailed, USER_ID } from '../../../core/contract/entry.ts';
import { failureLabels } from '../../../core/contract/failure-kinds.ts';
import { formatDuration, formatUsage } from '../../../core/contract/format.ts';
import type { LiveTurn } from '../../../core/contract/live-turn.ts';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { type Stance, stanceLabels, withoutStanceLine } from '../../../core/contract/stance.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { parseAhead } from '../../markdown/parse.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Note, Verbatim } from '../../ui/notes.tsx';
import { CitationChips } from '../citations/citation-chips.tsx';
import { Face, seatColour } from '../roles/face.tsx';
import { Attachments } from './attachments.tsx';
import { forkAt } from './chat-actions.ts';
import { Elapsed, Waiting } from './clocks.tsx';
import { type Debate, seatOf } from './store.ts';
import { ToolActivity } from './tool-activity.tsx';
import { useLiveTurn } from './use-live-turn.ts';

function describeEntry({ turn, runtime, model, usage, startedAt, finishedAt }: Entry): string {
  const ms = Date.parse(finishedAt) - Date.parse(startedAt);
  return [
    `Turn ${turn}`,
    runtime && runtimeLabels[runtime],
    model,
    ms > 0 && formatDuration(ms),
    usage && formatUsage(usage),
  ]
    .filter(Boolean)
    .join(' · ');
}

function describeLive({ runtime, text, tools, wait, done }: LiveTurn): string {
  if (done) return `${runtimeLabels[runtime]} · done`;
  const working = tools.some(({ status }) => status === 'running');
  const doing = wait ? 'waiting' : working ? 'working' : text ? 'writing' : 'thinking';
  return `${runtimeLabels[runtime]} · ${doing} · `;
}

const StanceLine = ({ shift, position }: Stance) => (
  <p className="stance" data-shift={shift}>
    {stanceLabels[shift] && (
      <>
        <b>{stanceLabels[shift]}</b> ·{' '}
      </>
    )}
    {position}
  </p>
);

function Outcome({ entry }: { entry: Entry }) {
  if (isFailed(entry)) {
    return (
      <details className="disclosure failure">
        <summary>{failureLabels[entry.failure?.kind ?? 'other']}</summary>
        <Verbatim text={entry.failure?.message ?? entry.error ?? ''} />
      </details>
    );
  }
  if (entry.skipped) return <Note icon={SkipForward}>You skipped this turn.</Note>;
  if (entry.interrupted) return <Note icon={CirclePause}>Interrupted</Note>;
  if (entry.stance) return <StanceLine {...entry.stance} />;
  return !entry.text && <Note>The reply was empty.</Note>;
}

const useParsedAhead = (entry?: Entry) => useEffect(() => entry && parseAhead(entry.text), [entry]);

/** One component for a turn in flight and for its entry, so that nothing remounts when it ends. */
export function Turn({ debate, index }: { debate: Debate; index: number }) {
  const entry = debate.entries[index];
  const element = useRef<HTMLElement>(null);
  const live = useLiveTurn(index - debate.entries.length, element);
  const turn = entry ?? live;
  // They are the next to be scrolled into view.
  useParsedAhead(debate.entries[index - 1]);
  useParsedAhead(debate.entries[index + 1]);
  if (!turn) return null;

  if (turn.speakerID === USER_ID) {
    return (
      <article className="from-user" aria-label={turn.speakerName}>
        <Markdown text={turn.text} />
      </article>
    );
  }

  const seat = seatOf(debate, turn.speakerID);
  return (
    <article
      ref={element}
      className="turn"
      style={seatColour(seat)}
      aria-label={`${turn.speakerName}, round ${turn.round}`}
      aria-busy={!entry}
    >
      <Face name={turn.speakerName} emoji={debate.conversation.agents[seat]?.emoji} />
      <div className="turn-head row">
        <span className="role-name cut">{turn.speakerName}</span>
        <span className="soft grow cut" title={entry && describeEntry(entry)}>
          {entry && describeEntry(entry)}
          {live && describeLive(live)}
          {live && !live.done && <Elapsed since={live.startedAt} />}
        </span>
        {entry && (
          <Button
            look="quiet"
            className="copy"
            icon={GitFork}
            label="Fork from this turn"
            onClick={() => forkAt(debate.id, entry.turn)}
          />
        )}
        {entry?.text && <CopyButton text={entry.text} label="Copy this turn" />}
      </div>
      <div className="turn-body stack">
        {entry?.notice && <Note>{entry.notice}</Note>}
        {turn.tools?.length ? <ToolActivity tools={turn.tools} /> : null}
        {(turn.text || (live && !live.wait)) && (
          <CitationChips id={debate.id} entry={entry}>
            <Markdown text={live ? withoutStanceLine(live.text) : turn.text} live={!!live && !live.done} />
          </CitationChips>
        )}
        {live?.wait && <Waiting wait={live.wait} />}
        {entry && <Attachments debate={debate} entry={entry} />}
        {entry && <Outcome entry={entry} />}
      </div>
    </article>
  );
}
