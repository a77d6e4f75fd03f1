// Where a debate stands after a run, and how to go on. On stderr.
import type { DebateState, DebateView } from '../../core/contract/debate-view.ts';
import { adviceFor, type Failure, judgeAdviceFor } from '../../core/contract/failure.ts';
import { failureLabels } from '../../core/contract/failure-kinds.ts';
import { describeState, formatClock } from '../../core/contract/format.ts';
import { err, inert, inertLine, shortID } from './terminal.ts';
import { spendingLines } from './verdict-printer.ts';

function printFailure(headline: string, { kind, message, resetsAt }: Failure, advice: string): void {
  const resets = resetsAt ? `, resets ${formatClock(resetsAt)}` : '';
  err.line(
    `\n${err.paint('yellow', `${headline} ${failureLabels[kind]}${resets}.`)}\n${inert(message)}\n${advice}`,
  );
}

function printCommands(commands: Record<string, string>): void {
  const width = Math.max(...Object.keys(commands).map(({ length }) => length));
  err.line();
  for (const [label, command] of Object.entries(commands)) {
    err.line(`  ${err.paint('dim', label.padEnd(width))}  riff debate ${command}`);
  }
}

export function printNextSteps(fullID: string, view: DebateView, state: DebateState): void {
  const id = shortID(fullID);
  if (view.judge.failed) {
    const { failure, runtime } = view.judge.failed;
    printFailure('No verdict.', failure, judgeAdviceFor(failure.kind, runtime));
    printCommands({ 'Ask only the judge': `verdict ${id}` });
  } else if (state.phase === 'paused') {
    const agent = view.conversation.agents.find((candidate) => candidate.id === state.speakerID);
    const name = inertLine(agent?.name ?? state.speakerID);
    printFailure(
      `Paused on ${name}'s turn.`,
      state.failure,
      agent ? adviceFor(state.failure.kind, agent.runtime) : '',
    );
    const role = `edit ${id} --role ${/^[\w-]+$/.test(name) ? name : 'NAME'}:RUNTIME[:MODEL]`;
    printCommands(
      state.failure.kind === 'budget'
        ? {
            'Raise it': `edit ${id} --budget AMOUNT`,
            'Then go on': `run ${id}`,
            'Or decide now': `verdict ${id}`,
          }
        : { Retry: `run ${id}`, 'Skip this turn': `run ${id} --skip`, 'Change the role': role },
    );
  } else {
    err.line([`\n${describeState(state)}`, ...spendingLines(view)].join('\n'));
    printCommands(
      state.phase === 'finished'
        ? { 'One more round': `run ${id} --more 1`, 'Add a point': `say ${id} "…"` }
        : { 'Go on': `run ${id}` },
    );
  }
}
