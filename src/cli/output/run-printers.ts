// The two ways a run is printed: for a person, and with --json for a program.
import type { DebateChange, DebateState, DebateView } from '../../core/contract/debate-view.ts';
import { totalUsage } from '../../core/contract/entry.ts';
import { adviceFor, failureLabels } from '../../core/contract/failure.ts';
import {
  describeState,
  describeTool,
  formatClock,
  formatDuration,
  formatUsage,
} from '../../core/contract/format.ts';
import type { TurnEvent, Wait } from '../../core/contract/live-turn.ts';
import { err, inert, inertLine, out, printJson, shortID } from './terminal.ts';
import { TurnPrinter } from './turn-printer.ts';

export interface RunPrinter {
  /** `view` is as it stood before the change. */
  change(change: DebateChange, view: DebateView): void;
  /** Without a state, the run itself failed. */
  ended(state: DebateState | undefined): void;
}

const describeWait = ({ reason, until }: Wait) =>
  inertLine(until ? `${reason}. Trying again in ${formatDuration(Date.parse(until) - Date.now())}` : reason);

export function jsonPrinter(id: string, { folder }: DebateView): RunPrinter {
  printJson({ type: 'started', id, path: folder });
  return {
    change(change, { live }) {
      if (change.type === 'entry') printJson({ type: 'entry', entry: change.entry });
      if (change.type !== 'turn-event') return;
      const speakerID = live.find((turn) => turn.id === change.turnID)?.speakerID;
      const { type, ...rest } = change.event;
      printJson({ type: type === 'text' ? 'delta' : type, speakerID, ...rest });
    },
    ended(state) {
      const pause = state?.phase === 'paused' && { speakerID: state.speakerID, failure: state.failure };
      printJson({ type: 'ended', reason: state?.phase ?? 'failed', ...pause });
    },
  };
}

export function textPrinter(id: string, { conversation }: DebateView): RunPrinter {
  const turns = new TurnPrinter(conversation);
  let countdown: NodeJS.Timeout | undefined;
  out.line(`${out.paint('bold', inertLine(conversation.title))} ${out.paint('dim', shortID(id))}`);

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
    const tick = () =>
      err.stream.write(
        `\r\x1b[K${err.paint('yellow', `  › ${describeWait(wait)}`.slice(0, err.stream.columns - 1))}`,
      );
    turns.endLine();
    tick();
    countdown = setInterval(tick, 1000);
  }
  function show(event: TurnEvent) {
    if (event.type === 'text') turns.text(event.text);
    else if (event.type === 'restart') progress('The reply starts again, and replaces the text above');
    else if (event.type === 'wait') event.wait && showWait(event.wait);
    else if (event.tool.status !== 'running') progress(inertLine(describeTool(event.tool)));
  }

  return {
    change(change, { live }) {
      stopCountdown();
      if (change.type === 'turn-started') turns.begin(change.turn);
      else if (change.type === 'turn-event') show(change.event);
      else if (change.type === 'entry') {
        if (live.some((turn) => turn.id === change.entry.id)) turns.end(change.entry);
        else turns.whole(change.entry);
      }
    },
    ended() {
      stopCountdown();
      turns.endLine();
    },
  };
}

/** Where the debate stands and how to go on, on stderr. */
export function printNextSteps(id: string, { conversation, entries }: DebateView, state: DebateState): void {
  const run = `riff debate run ${shortID(id)}`;
  const usage = totalUsage(entries);
  if (state.phase !== 'paused') {
    err.line(`\n${describeState(state)}${usage ? ` · ${formatUsage(usage)}` : ''}`);
    err.line(
      err.paint('dim', state.phase === 'finished' ? `One more round: ${run} --more 1` : `Go on: ${run}`),
    );
    return;
  }
  const { kind, message, resetsAt } = state.failure;
  const agent = conversation.agents.find((candidate) => candidate.id === state.speakerID);
  const name = inertLine(agent?.name ?? state.speakerID);
  const resets = resetsAt ? `, resets ${formatClock(resetsAt)}` : '';
  err.line(
    `\n${err.paint('yellow', `Paused on ${name}'s turn. ${failureLabels[kind]}${resets}.`)}\n${inert(message)}`,
  );
  if (agent) err.line(adviceFor(kind, agent.runtime));
  err.line(`\n  Retry            ${run}\n  Skip this turn   ${run} --skip`);
  const role = /^[\w-]+$/.test(name) ? name : 'NAME';
  err.line(`  Change the role  riff debate edit ${shortID(id)} --role ${role}:RUNTIME[:MODEL]`);
}
