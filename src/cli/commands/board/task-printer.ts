// One task in full: what it asks, its result, and what has happened to it.
import {
  type BoardTask,
  describeHistory,
  laneLabels,
  laneOf,
  priorityLabels,
  type TaskDetail,
  type TaskResult,
} from '../../../core/contract/board.ts';
import { formatClock } from '../../../core/contract/format.ts';
import { inert, inertLine, out, type Style } from '../../output/terminal.ts';
import { cardTable, laneColours } from './rows.ts';

function diffStyles(lines: string[]): (Style | undefined)[] {
  return lines.map((line, at) => {
    // Only as a pair, since a removed line may itself start with two dashes.
    const isFileName = (start: number) =>
      /^--- /.test(lines[start] ?? '') && /^\+\+\+ /.test(lines[start + 1] ?? '');
    if (line.startsWith('diff ') || isFileName(at) || isFileName(at - 1)) return 'bold';
    return ({ '@': 'cyan', '+': 'green', '-': 'red' } as const)[line.charAt(0)];
  });
}

/** Beside a margin, which keeps what an agent wrote from passing for Riff's own output. */
function printQuoted(text: string, isDiff = false): void {
  const lines = inert(text).trimEnd().split('\n');
  const styles = isDiff ? diffStyles(lines) : [];
  const margin = out.paint('dim', '│');
  const painted = lines.map((line, at) => `${margin} ${styles[at] ? out.paint(styles[at], line) : line}`);
  out.line(painted.join('\n'));
}

const printHeading = (text: string) => out.line(`\n${out.paint('bold', text)}`);

function printResultBody({ result_type, result_data, summary }: TaskResult): void {
  if (summary) {
    printQuoted(summary);
    printQuoted('');
  }
  printQuoted(result_data, result_type === 'diff');
}

export function printResult({ result }: BoardTask): void {
  printHeading(result ? `Result (${result.result_type})` : 'No result was submitted.');
  if (result) printResultBody(result);
}

export function printTask(task: BoardTask, projectName: string): void {
  const lane = laneOf(task);
  out.line(out.paint('bold', inertLine(task.title)));
  const facts = [
    `P${task.priority} ${priorityLabels[task.priority]?.toLowerCase()}`,
    `project ${projectName}`,
    task.initiative && `initiative ${task.initiative}`,
    task.scope && `scope ${task.scope}`,
    task.source && `from ${task.source}`,
    task.claimed_by && `claimed by ${task.claimed_by}`,
    task.build_id && `build ${task.build_id}`,
    task.held && 'held until `riff allow`',
  ].filter(Boolean);
  out.line(`${inertLine(task.id)} · ${out.paint(laneColours[lane], laneLabels[lane])}`);
  out.line(out.paint('dim', inertLine(facts.join(' · '))));
  if (task.description) {
    out.line();
    printQuoted(task.description);
  }
  if (Object.keys(task.context ?? {}).length > 0) {
    printHeading('Context');
    printQuoted(JSON.stringify(task.context, null, 2));
  }
}

export function printDetail({ task, dependencies, history }: TaskDetail, projectName: string): void {
  printTask(task, projectName);
  if (dependencies.length > 0) {
    printHeading('Depends on');
    out.line(cardTable(dependencies, {}));
  }
  printHeading('History');
  for (const entry of history) {
    const type = entry.result ? ` (${entry.result.result_type})` : '';
    out.line(
      `${out.paint('dim', formatClock(entry.timestamp))}  ${inertLine(describeHistory(entry))}${type}`,
    );
    if (entry.text) printQuoted(entry.text);
    if (entry.result) printResultBody(entry.result);
  }
}
