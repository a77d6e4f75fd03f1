import { isMainRuntime, type RuntimeStatus, runtimeLabels } from '../../../core/contract/runtime.ts';
import { programSetting, type Settings } from '../../../core/contract/settings.ts';
import { useShortPath } from '../../shell/host.ts';
import { WithCode } from '../../ui/notes.tsx';
import { StatusDot } from '../runtimes/runtime-status.tsx';
import { stateLabels } from '../runtimes/store.ts';
import { PathField } from './path-field.tsx';

function OtherAgent({ status, settings }: { status: RuntimeStatus; settings: Settings }) {
  const shortPath = useShortPath();
  const { runtime, state, path, version, problem, billing, sandbox } = status;
  const name = programSetting(runtime);
  const label = runtimeLabels[runtime];
  const field =
    name === 'acpCommand'
      ? { label: 'Custom command', placeholder: 'Any ACP agent, as NAME=value program --flag' }
      : { label: `${label} path`, placeholder: path ? shortPath(path) : 'If it is installed, type where' };
  return (
    <section className="other-agent" aria-label={label}>
      <b>{label}</b>
      <PathField name={name} settings={settings} {...field} />
      <span className="row soft" title={version}>
        <StatusDot status={status} />
        {name === 'acpCommand' && !settings[name] ? 'Not set' : stateLabels[state]}
      </span>
      {problem && (
        <p className="soft warn">
          <WithCode text={problem} />
        </p>
      )}
      {billing && <p className="soft">Billed to: {billing}</p>}
      {sandbox && (
        <p className="soft">
          <WithCode text={sandbox} />
        </p>
      )}
    </section>
  );
}

export const OtherAgents = ({ statuses, settings }: { statuses: RuntimeStatus[]; settings: Settings }) => (
  <div className="card stack runtime-card">
    <p>
      <b>More agents</b> <span className="soft">Optional. They speak the Agent Client Protocol (ACP).</span>
    </p>
    {statuses
      .filter(({ runtime }) => !isMainRuntime(runtime))
      .map((status) => (
        <OtherAgent key={status.runtime} status={status} settings={settings} />
      ))}
  </div>
);
