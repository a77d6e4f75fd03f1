// Bare `riff plan` in a terminal: pick or create a plan, and watch it run.
import { join } from 'node:path';
import { Box, render, Text, useApp, useInput } from 'ink';
import { useState } from 'react';
import { git } from '../../../core/builds/git.ts';
import { type ListedPlan, listPlans } from '../../../core/builds/plan-files.ts';
import type { BuildRecord } from '../../../core/builds/record.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { riff } from '../../engine.ts';
import { inertLine } from '../../output/terminal.ts';
import { describePlan, planFromDesign, recordOfPlan } from './plan.ts';
import { RunView } from './run-view.tsx';

const ROWS = 12;

interface Choice {
  label: string;
  detail?: string;
  choose(): Promise<void>;
}

function Picker({ title, choices, onBack }: { title: string; choices: Choice[]; onBack(): void }) {
  const [at, setAt] = useState(0);
  const [fault, setFault] = useState('');
  useInput((input, key) => {
    if (key.upArrow || input === 'k') setAt(Math.max(0, at - 1));
    else if (key.downArrow || input === 'j') setAt(Math.min(choices.length - 1, at + 1));
    else if (key.return) choices[at]?.choose().catch((error) => setFault(messageOf(error)));
    else if (key.escape || input === 'q' || (key.ctrl && input === 'c')) onBack();
  });
  const first = Math.max(0, at - ROWS + 1);
  return (
    <Box flexDirection="column" gap={1}>
      <Text bold>{title}</Text>
      <Box flexDirection="column">
        {choices.slice(first, first + ROWS).map(({ label, detail = '' }, row) => (
          <Text key={label + detail} wrap="truncate" color={first + row === at ? 'cyan' : undefined}>
            {first + row === at ? '›' : ' '} {inertLine(label)} <Text dimColor>{inertLine(detail)}</Text>
          </Text>
        ))}
      </Box>
      {fault && <Text color="red">{inertLine(fault)}</Text>}
      <Text dimColor>↑↓ move · Enter choose · q back</Text>
    </Box>
  );
}

type Screen = { plans: ListedPlan[] } | { designs: string[] } | { record: BuildRecord };

function PlanView({ repo, plans }: { repo: string; plans: ListedPlan[] }) {
  const { exit } = useApp();
  const [screen, setScreen] = useState<Screen>({ plans });
  const home = async () => setScreen({ plans: await listPlans(repo) });
  const pickDesign = async () => {
    const listed = await git({ cwd: repo, env: process.env }, [
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
      '*.md',
    ]);
    const designs = listed.split('\0').filter(Boolean);
    if (designs.length === 0)
      throw new Error('There is no Markdown file in this repository to make a plan from.');
    setScreen({ designs: designs.sort((a, b) => Number(/design/i.test(b)) - Number(/design/i.test(a))) });
  };

  if ('record' in screen) return <RunView record={screen.record} onBack={home} />;
  if ('designs' in screen) {
    const choices = screen.designs.map((label) => ({
      label,
      choose: async () => setScreen({ record: await planFromDesign(repo, join(repo, label)) }),
    }));
    return <Picker key="designs" title="Make a plan from which design?" choices={choices} onBack={home} />;
  }
  const choices = screen.plans.map((listed) => ({
    label: `Run ${listed.name}`,
    detail: listed.plan ? `${listed.id} · ${describePlan(listed.plan)}` : listed.problem,
    choose: async () => setScreen({ record: await recordOfPlan(repo, listed) }),
  }));
  return (
    <Picker
      key="plans"
      title="Riff plans"
      choices={[{ label: 'Create a plan…', choose: pickDesign }, ...choices]}
      onBack={exit}
    />
  );
}

export async function showPlanView(): Promise<void> {
  const repo = await riff.builds.prepare(process.cwd(), {});
  const view = render(<PlanView repo={repo} plans={await listPlans(repo)} />, { exitOnCtrlC: false });
  await view.waitUntilExit().finally(riff.close);
}
