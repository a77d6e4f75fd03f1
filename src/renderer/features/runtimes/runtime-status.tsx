import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type CliRuntime,
  type RuntimeStatus,
  runtimeHelp,
  runtimeLabels,
} from '../../../core/contract/runtime.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { WithCode } from '../../ui/notes.tsx';
import { loadRuntimes, stateLabels, useRuntimes } from './store.ts';
import './runtimes.css';

export const StatusDot = ({ status }: { status: RuntimeStatus | undefined }) => (
  <i className="dot status-dot" data-state={status?.state} />
);

export const CheckAgain = () => (
  <Button icon={RefreshCw} onClick={() => loadRuntimes(true)}>
    Check again
  </Button>
);

/** What each of these CLIs would bill, or what keeps it from running. */
export function Billing({ runtimes }: { runtimes: CliRuntime[] }) {
  const statuses = useRuntimes((state) => state.statuses);
  const error = useRuntimes((state) => state.error);
  if (!statuses) return <p className="soft">{error ?? 'Checking the CLIs…'}</p>;
  return statuses
    .filter(({ runtime }) => runtimes.includes(runtime))
    .map((status) => (
      <p key={status.runtime} className={`billing soft ${status.problem ? 'warn' : ''}`}>
        <StatusDot status={status} />
        <span>
          {runtimeLabels[status.runtime]}
          {status.billing && !status.problem ? ' bills: ' : ' · '}
          <WithCode text={status.problem ?? status.billing ?? stateLabels[status.state]} />
        </span>
      </p>
    ));
}

export function RuntimeCard({ status, children }: { status: RuntimeStatus; children?: ReactNode }) {
  const label = runtimeLabels[status.runtime];
  const { install } = runtimeHelp[status.runtime];
  return (
    <section className="card stack runtime-card" aria-label={label}>
      <div className="row">
        <b>{label}</b>
        <span className="soft grow">{status.version}</span>
        <StatusDot status={status} />
        <span className="soft">{stateLabels[status.state]}</span>
      </div>
      {status.state === 'missing' && install ? (
        <div className="command row">
          <code className="grow">{install}</code>
          <CopyButton text={install} label={`Copy the command that installs ${label}`} />
        </div>
      ) : (
        status.problem && (
          <p className="warn">
            <WithCode text={status.problem} />
          </p>
        )
      )}
      {children}
    </section>
  );
}
