// The two ways a run is printed: for a person, and with --json for a program.

import type { DebateChange, DebateView } from '../../core/contract/debate-view.ts';
import type { ToolUse } from '../../core/contract/entry.ts';
import { describeTool, formatDuration } from '../../core/contract/format.ts';
import type { LiveTurn, Wait } from '../../core/contract/live-turn.ts';
import { LONGEST_STANCE_LINE, withoutStanceLine } from '../../core/contract/stance.ts';
import type { RunEnd } from '../../core/debate/run/runs.ts';
import { err, inertLine, out, printJson, shortID } from './terminal.ts';
import { TurnPrinter } from './turn-printer.ts';
import { printVerdict } from './verdict-printer.ts';

export interface RunPrinter {
  /** `view` has the change applied. */
  change(change: DebateChange, view: DebateView): void;
  /** Without an end, the run itself failed. */
  ended(end: RunEnd | undefined, view: DebateView): void;
}

/** Tells each verdict once, when it is given. */
function verdictWatcher({ judge }: DebateView) {
  let told = JSON.stringify(judge.verdict);
  return ({ judge: { verdict } }: DebateView) => {
    const isNew = JSON.stringify(verdict) !== told;
    told = JSON.stringify(verdict);
    return isNew ? verdict : undefined;
  };
}

export function jsonPrinter(id: string, start: DebateView): RunPrinter {
  const newVerdict = verdictWatcher(start);
  printJson({ type: 'started', id, path: start.folder });
  return {
    change(change, view) {
      if (change.type === 'entry') printJson({ type: 'entry', entry: change.entry });
      const verdict = change.type === 'head' && newVerdict(view);
      if (verdict) printJson({ type: 'verdict', verdict });
      if (change.type !== 'turn-event' || change.event.type === 'done') return;
      const speakerID = view.live.find((turn) => turn.id === change.turnID)?.speakerID;
      const { type, ...rest } = change.event;
      printJson({ type: type === 'text' ? 'delta' : type, speakerID, ...rest });
    },
    ended(end, { judge }) {
      const state = end?.state;
      const judgePause = judge.failed && {
        reason: 'paused',
        speakerID: 'judge',
        failure: judge.failed.failure,
      };
      const pause = state?.phase === 'paused' && { speakerID: state.speakerID, failure: state.failure };
      const early = state?.phase === 'finished' && state.settled && { settled: true };
      printJson({
        type: 'ended',
        reason: end?.stopped ? 'stopped' : (state?.phase ?? 'failed'),
        ...early,
        ...pause,
        ...judgePause,
      });
    },
  };
}

const describeWait = ({ reason, until }: Wait) =>
  inertLine(until ? `${reason}. Trying again in ${formatDuration(Date.parse(until) - Date.now())}` : reason);

/** Streams one turn at a time. Those that run beside it follow when their seat comes, from where they have got to. */
export function textPrinter(id: string, start: DebateView): RunPrinter {
  const turns = new TurnPrinter(start.conversation);
  const newVerdict = verdictWatcher(start);
  let onAir: { id: string; printed: number; tools: Set<string>; wait?: Wait } | undefined;
  /** The end of the reply on air, and where that begins. Looking at all of it would cost its length for each delta. */
  let tail = { text: '', from: 0 };
  let countdown: NodeJS.Timeout | undefined;
  out.line(`${out.paint('bold', inertLine(start.conversation.title))} ${out.paint('dim', shortID(id))}`);

  const progress = (text: string) => {
    turns.endLine();
    err.line(err.paint('dim', `  › ${text}`));
  };
  const stopCountdown = () => {
    if (countdown) err.line();
    clearInterval(countdown);
    countdown = undefined;
  };
  function showWait(wait: Wait) {
    if (!err.stream.isTTY || !wait.until) return progress(describeWait(wait));
    const line = () => `  › ${describeWait(wait)}`.slice(0, err.stream.columns - 1);
    const tick = () => err.stream.write(`\r\x1b[K${err.paint('yellow', line())}`);
    turns.endLine();
    tick();
    countdown = setInterval(tick, 1000);
  }

  function show(
    turn: Pick<LiveTurn, 'id' | 'wait'> & Parameters<TurnPrinter['begin']>[0],
    text: string,
    tools: ToolUse[] = [],
    from = 0,
  ) {
    if (onAir?.id !== turn.id) {
      onAir = { id: turn.id, printed: 0, tools: new Set() };
      turns.begin(turn);
    }
    if (turn.wait !== onAir.wait) stopCountdown();
    for (const tool of tools) {
      if (tool.status === 'running' || onAir.tools.has(tool.id)) continue;
      onAir.tools.add(tool.id);
      progress(inertLine(describeTool(tool)));
    }
    turns.text(text.slice(onAir.printed - from));
    onAir.printed = Math.max(onAir.printed, from + text.length);
    if (turn.wait && turn.wait !== onAir.wait) showWait(turn.wait);
    onAir.wait = turn.wait;
  }

  return {
    change(change, view) {
      const [first] = view.live;
      if (change.type === 'entry') {
        const { wait, ...entry } = change.entry;
        show(entry, entry.text, entry.tools);
        turns.end(entry);
      } else if (change.type === 'head') {
        const verdict = newVerdict(view);
        if (verdict) printVerdict(verdict);
        if (view.judge.working)
          err.line(
            err.paint('dim', `\n${view.judge.wait ?? 'The judge is reading the debate, in both orders…'}`),
          );
      } else if (
        change.type === 'turn-event' &&
        change.event.type === 'restart' &&
        onAir?.id === change.turnID
      ) {
        progress('The reply starts again, and replaces the text above');
        onAir.printed = first?.text.trim().length ?? 0;
      }
      if (!first) return;
      if (
        change.type === 'turn-event' &&
        change.event.type === 'text' &&
        onAir?.id === first.id &&
        onAir.printed
      ) {
        if (change.turnID !== first.id) return;
        const from = Math.max(tail.from, onAir.printed - LONGEST_STANCE_LINE - 1);
        tail = { text: tail.text.slice(from - tail.from) + change.event.text, from };
      } else tail = { text: first.text.trimStart(), from: 0 };
      // Trimmed as its entry will be, so that what is printed is always the start of that.
      show(first, withoutStanceLine(tail.text).trimEnd(), first.tools, tail.from);
    },
    ended() {
      stopCountdown();
      turns.endLine();
    },
  };
}
