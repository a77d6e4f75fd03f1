// A running plan in the terminal: progress, activity and output.
import { Box, Text, useInput, useStdout } from 'ink';
import { useEffect, useState } from 'react';
import { followBuild } from '../../../core/builds/follow.ts';
import type { BuildRecord } from '../../../core/builds/record.ts';
import {
  applyBuildEvent,
  type BuildSummary,
  buildStatusLabels,
  type TimelineItem,
} from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { describeTool } from '../../../core/contract/format.ts';
import { riff } from '../../engine.ts';
import { answerOf, headlineOf, questionText } from '../../output/build-printer.ts';
import { inert, inertLine } from '../../output/terminal.ts';
import { taskMarks } from './plan.ts';

const Pane = ({
  title,
  lines,
  height,
  width,
}: {
  title: string;
  lines: string[];
  height: number;
  width?: string;
}) => (
  <Box
    flexDirection="column"
    borderStyle="round"
    borderDimColor
    paddingX={1}
    height={height + 3}
    width={width}
  >
    <Text bold>{title}</Text>
    {lines.slice(-height).map((line, row) => (
      <Text key={row} wrap="truncate">
        {line || ' '}
      </Text>
    ))}
  </Box>
);

function useBuild(record: BuildRecord) {
  const [build, setBuild] = useState<{ summary?: BuildSummary; timeline: TimelineItem[]; fault?: string }>({
    timeline: [],
  });
  useEffect(() => {
    const stopper = new AbortController();
    async function follow() {
      // One that another process is running is watched instead.
      await riff.builds
        .start(record, {}, { attended: true })
        .catch((error) => setBuild((old) => ({ ...old, fault: messageOf(error) })));
      for await (const { summary, events } of followBuild(riff.home, record.id, stopper.signal)) {
        setBuild((old) => ({
          ...old,
          summary: summary ?? old.summary,
          timeline: events.reduce(applyBuildEvent, old.timeline),
        }));
      }
    }
    follow().catch((error) => setBuild((old) => ({ ...old, fault: old.fault ?? messageOf(error) })));
    return () => stopper.abort();
  }, [record]);
  return build;
}

export function RunView({ record, onBack }: { record: BuildRecord; onBack(): void }) {
  const { summary, timeline, fault } = useBuild(record);
  const [typed, setTyped] = useState('');
  const rows = Math.max(3, Math.floor(((useStdout().stdout.rows || 24) - 13) / 2));
  const isLive = summary?.status === 'running' || summary?.status === 'asking';
  const question = isLive
    ? timeline.flatMap((item) => ('question' in item && item.answer === undefined ? item.question : []))[0]
    : undefined;

  useInput((input, key) => {
    const isStop = key.ctrl && input === 'c';
    if (isLive && isStop) riff.builds.stop(record.id).catch(() => {});
    else if (question && key.return) {
      riff.builds.answer(record.id, question.id, answerOf(question, typed)).catch(() => {});
      setTyped('');
    } else if (question)
      setTyped(key.backspace || key.delete ? typed.slice(0, -1) : typed + inertLine(input));
    else if (!isLive && (isStop || key.escape || key.return || input === 'q')) onBack();
  });

  const steps = timeline.flatMap((item) => ('step' in item ? item.step : []));
  const activity = steps
    .slice(-rows)
    .flatMap((step) => [
      `${step.end ? (step.end.result === 'ok' ? '✓' : '✗') : '▸'} ${headlineOf(step)}`,
      ...(step.end ? [] : step.tools.map((tool) => `  ${inertLine(describeTool(tool))}`)),
    ]);
  const spoken = steps.findLast(({ text, end }) => text || end?.summary);
  const tasks = summary?.plan?.tasks ?? [];
  const next = Math.max(
    0,
    tasks.findIndex(({ status }) => status !== 'completed'),
  );
  const progress = tasks
    .slice(0, Math.max(rows, next + 2))
    .map(({ id, title, status }) => inertLine(`${taskMarks[status]} ${id} ${title}`));
  const note = summary?.message ?? fault;

  return (
    <Box flexDirection="column">
      <Text bold>
        {inertLine(record.title)}{' '}
        <Text dimColor>
          {[summary && buildStatusLabels[summary.status], summary?.branch].filter(Boolean).join(' · ')}
        </Text>
      </Text>
      <Box>
        <Pane title="Progress" lines={progress} height={rows} width="40%" />
        <Pane title="Activity" lines={activity} height={rows} width="60%" />
      </Box>
      <Pane
        title="Output"
        lines={inert((spoken?.text || spoken?.end?.summary || '').slice(-4000))
          .trimEnd()
          .split('\n')}
        height={rows}
      />
      {question && (
        <Text color="yellow">{`${questionText(question)}\n${question.kind === 'open' ? '>' : 'Allow? [y/N]'} ${typed}`}</Text>
      )}
      {note && <Text color="yellow">{inert(note)}</Text>}
      {summary?.status === 'approved' && summary.branch && <Text>Take it with: riff merge {record.id}</Text>}
      <Text dimColor>{isLive ? 'Ctrl+C stops; it can be resumed' : 'q back'}</Text>
    </Box>
  );
}
