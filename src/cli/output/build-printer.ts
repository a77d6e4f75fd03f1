// A build's events as plain lines, and its questions as prompts.
import { createInterface } from 'node:readline/promises';
import {
  applyBuildEvent,
  type BuildEvent,
  type Question,
  type Step,
  stepLabels,
  type TimelineItem,
} from '../../core/contract/build.ts';
import { describeTool, formatUsage } from '../../core/contract/format.ts';
import { serial } from '../../core/system/serial.ts';
import { err, inert, inertLine, out } from './terminal.ts';

const FAILED_OUTPUT_LINES = 15;

export const headlineOf = ({ kind, title, taskID, attempt }: Step) =>
  inertLine(
    [taskID, kind === 'riff' ? title : `${stepLabels[kind]} · ${title}`, attempt && `attempt ${attempt}`]
      .filter(Boolean)
      .join(' · '),
  );

const indented = (text: string) => inert(text).trim().replace(/^/gm, '  │ ');

/** Steps may run side by side, so each one's words are printed whole when it ends. */
function printEnd(step: Step): void {
  const { kind, text, end } = step;
  if (!end) return;
  const isCommand = kind === 'check' || kind === 'setup';
  const word = {
    ok: kind === 'reviewer' ? 'approved' : 'done',
    failed: kind === 'reviewer' ? 'changes requested' : 'failed',
    stopped: 'stopped',
  }[end.result];
  const mark = out.paint(end.result === 'ok' ? 'green' : 'yellow', end.result === 'ok' ? '✓' : '✗');
  out.line(
    `${mark} ${headlineOf(step)}${kind === 'riff' ? '' : `: ${word}`}${end.usage ? out.paint('dim', ` · ${formatUsage(end.usage)}`) : ''}`,
  );
  const output =
    end.result === 'failed' ? text.trimEnd().split('\n').slice(-FAILED_OUTPUT_LINES).join('\n') : '';
  const findings = (end.findings ?? []).map(
    ({ id, status, where, text }) => `${id} (${status})${where ? ` ${where}` : ''}: ${text}`,
  );
  const body = [isCommand ? output : text, end.summary, ...findings].filter(Boolean).join('\n');
  if (body.trim()) out.line(indented(body));
  if (end.resume) out.line(out.paint('dim', `  ${inertLine(end.resume)}`));
}

/** What the user reads is what runs: a character that a terminal would hide is spelt out. */
export const spelt = (command: string) =>
  command.replace(/[^\P{C}\n]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

export const questionText = ({ text, commands = [] }: Question) =>
  [inert(text), ...commands.map((command) => spelt(command).replace(/^/gm, '    $ '))].join('\n');

export const answerOf = ({ kind }: Question, typed: string) =>
  kind === 'open' ? typed : /^y(es)?$/i.test(typed.trim()) ? 'yes' : 'no';

/** `answer` is absent where nobody can be asked. */
export function buildPrinter(answer?: (questionID: string, answer: string) => Promise<void>) {
  const prompts = new Map<string, AbortController>();
  const oneAtATime = serial();
  let timeline: TimelineItem[] = [];
  const stepOf = (id: string) =>
    timeline.flatMap((item) => (item.id === id && 'step' in item ? item.step : []))[0];

  async function prompt(question: Question, { signal }: AbortController) {
    if (signal.aborted) return;
    err.line(`\n${err.paint('yellow', questionText(question))}`);
    if (!answer) return err.line('  (Nobody to ask, so: no.)');
    const reader = createInterface({ input: process.stdin, output: process.stderr });
    reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    try {
      await answer(
        question.id,
        answerOf(
          question,
          await reader.question(question.kind === 'open' ? '> ' : 'Allow? [y/N] ', { signal }),
        ),
      );
    } catch {
      // It was answered in a window, or the build was stopped.
      await answer(question.id, '').catch(() => {});
    } finally {
      reader.close();
    }
  }

  return (event: BuildEvent) => {
    timeline = applyBuildEvent(timeline, event);
    const step =
      event.type === 'step' ? stepOf(event.step.id) : 'stepID' in event ? stepOf(event.stepID) : undefined;
    if (step && event.type === 'step' && step.kind !== 'riff')
      err.line(err.paint('dim', `▸ ${headlineOf(step)}`));
    if (step && event.type === 'step-end') printEnd(step);
    if (event.type === 'progress' && event.event.type === 'tool' && event.event.tool.status !== 'running') {
      err.line(
        err.paint(
          'dim',
          `  › ${inertLine([step?.taskID, describeTool(event.event.tool)].filter(Boolean).join(' · '))}`,
        ),
      );
    }
    if (event.type === 'progress' && event.event.type === 'wait' && event.event.wait)
      err.line(err.paint('yellow', `  › ${inertLine(event.event.wait.reason)}`));
    if (event.type === 'answer' && answer) prompts.get(event.questionID)?.abort();
    if (event.type !== 'question') return;
    const stopper = new AbortController();
    prompts.set(event.question.id, stopper);
    void oneAtATime(() => prompt(event.question, stopper));
  };
}
