import { Tabs } from '@base-ui/react/tabs';
import { FileDiff, Maximize2, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { DiffView } from './diff-view.tsx';
import { Findings, useLatestSteps } from './findings.tsx';
import { useOpenBuild } from './open-build.ts';
import { isCommand, StepResult } from './step-row.tsx';
import { isLive } from './store.ts';
import './review.css';

const OUTPUT_CHARS = 50_000;

function CheckOutput({ live }: { live: boolean }) {
  const checks = useLatestSteps((step) => (isCommand(step) ? step.title : undefined));
  if (checks.length === 0) {
    return (
      <Empty icon={SquareTerminal} title="No checks have run">
        <p>The latest output of each command appears here.</p>
      </Empty>
    );
  }
  return checks.map((step) => (
    <div key={step.id} className="stack">
      <div className="row">
        <h3 className="grow">
          <code>{step.title}</code>
        </h3>
        <span className="soft">{step.taskID}</span>
        <StepResult step={step} live={live} />
      </div>
      {step.text.length > OUTPUT_CHARS && <p className="soft">Only the end of the output is shown.</p>}
      {step.text.trim() ? (
        <pre className="command">{step.text.slice(-OUTPUT_CHARS)}</pre>
      ) : (
        <p className="soft">No output.</p>
      )}
    </div>
  ));
}

function ExpandDiff({ build }: { build: BuildSummary }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" icon={Maximize2} label="Expand the diff" onClick={() => setOpen(true)} />
      <Sheet open={open} onClose={() => setOpen(false)} size="full" title={build.title}>
        <div className="review-panel">
          <DiffView build={build} />
        </div>
      </Sheet>
    </>
  );
}

export function ReviewPane() {
  const build = useOpenBuild((state) => state.build);
  return (
    <Tabs.Root render={<aside />} className="pane review" aria-label="Review" defaultValue="diff">
      <div className="pane-head row">
        <Tabs.List className="segments" aria-label="Review" activateOnFocus>
          <Tabs.Tab value="diff">Diff</Tabs.Tab>
          <Tabs.Tab value="findings">Findings</Tabs.Tab>
          <Tabs.Tab value="checks">Checks</Tabs.Tab>
        </Tabs.List>
        {build && <ExpandDiff key={build.id} build={build} />}
      </div>
      <Tabs.Panel value="diff" className="review-panel" tabIndex={-1}>
        {build ? <DiffView key={build.id} build={build} /> : <Empty icon={FileDiff} title="No changes yet" />}
      </Tabs.Panel>
      <Tabs.Panel value="findings" className="review-panel padded">
        <Findings />
      </Tabs.Panel>
      <Tabs.Panel value="checks" className="review-panel padded">
        <CheckOutput live={build !== undefined && isLive(build)} />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
