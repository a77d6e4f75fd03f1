import { GitCommitHorizontal } from 'lucide-react';
import { type Step, type StepEnd, stepLabels } from '../../../core/contract/build.ts';
import { formatDuration, formatUsage } from '../../../core/contract/format.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useShortPathsIn } from '../../shell/host.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Note, Verbatim, WithCode } from '../../ui/notes.tsx';
import { Elapsed, Waiting } from '../chat/clocks.tsx';
import { ToolActivity } from '../chat/tool-activity.tsx';
import { Face, seatColour } from '../roles/face.tsx';
import { FindingList } from './findings.tsx';

const TAIL_CHARS = 2000;
const TAIL_LINES = 6;

const seats = { planner: 4, worker: 0, reviewer: 1, check: 2, setup: 7 };

/** These two answer in JSON, of which nothing is shown until it is whole. */
const silentWork: Partial<Record<Step['kind'], string>> = {
  planner: 'Reading the code and planning…',
  reviewer: 'Reading the diff…',
};

export const isCommand = ({ kind }: Step) => kind === 'check' || kind === 'setup';

function describeResult(step: Step, result: StepEnd['result']): string {
  if (result === 'stopped') return 'Stopped';
  const ok = result === 'ok';
  if (step.kind === 'reviewer') return ok ? 'Approved' : 'Changes needed';
  if (!ok) return 'Failed';
  return step.kind === 'check' ? 'Passed' : 'Done';
}

export function StepResult({ step, live }: { step: Step; live: boolean }) {
  const result = step.end?.result ?? (live ? undefined : 'stopped');
  return (
    <span className="step-result" data-result={result}>
      {result ? describeResult(step, result) : <Elapsed since={step.startedAt} />}
    </span>
  );
}

function describeStep(step: Step): string {
  const { title, taskID, attempt, startedAt, end } = step;
  const ms = end ? Date.parse(end.finishedAt) - Date.parse(startedAt) : 0;
  return [
    !isCommand(step) && title,
    taskID,
    attempt && `attempt ${attempt}`,
    ms >= 1000 && formatDuration(ms),
    end?.usage && formatUsage(end.usage),
  ]
    .filter(Boolean)
    .join(' · ');
}

const tailOf = (text: string) =>
  text
    .slice(-TAIL_CHARS)
    .split('\n')
    .filter((line) => line.trim())
    .slice(-TAIL_LINES)
    .join('\n');

export function StepRow({ step, live }: { step: Step; live: boolean }) {
  const { kind, text, tools, wait, end } = step;
  const news = useShortPathsIn(step.title);
  if (kind === 'riff') {
    return (
      <div className="build-news">
        <Note icon={GitCommitHorizontal} warning={end?.result === 'failed'}>
          <WithCode text={news} />
          {end?.summary && <Markdown text={end.summary} />}
        </Note>
      </div>
    );
  }
  const working = live && !end;
  const name = stepLabels[kind];
  const written = kind === 'worker' && text !== end?.summary ? text : '';
  const output = isCommand(step) && end?.result !== 'ok' && tailOf(`${text}\n${end?.summary ?? ''}`);
  const open = end?.findings?.filter(({ status }) => status === 'open') ?? [];
  return (
    <article className="turn" style={seatColour(seats[kind])} aria-label={name} aria-busy={working}>
      <Face name={name} />
      <div className="turn-head row">
        <span className="role-name">{name}</span>
        <span className="soft grow cut" title={describeStep(step)}>
          {describeStep(step)}
        </span>
        {end?.resume && <CopyButton text={end.resume} label="Copy the command that opens this session" />}
        <StepResult step={step} live={live} />
      </div>
      <div className="turn-body stack">
        {isCommand(step) && <code className="step-command">{step.title}</code>}
        {output && <Verbatim text={output} />}
        {tools.length > 0 && <ToolActivity tools={tools} />}
        {working && !wait && silentWork[kind] && <p className="soft">{silentWork[kind]}</p>}
        {(written || (working && !wait && kind === 'worker')) && <Markdown text={written} live={working} />}
        {end?.summary && !isCommand(step) && <Markdown text={end.summary} />}
        {open.length > 0 && <FindingList findings={open} />}
        {working && wait && <Waiting wait={wait} />}
      </div>
    </article>
  );
}
