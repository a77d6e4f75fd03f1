import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../core/contract/errors.ts';
import {
  type CliRuntime,
  cliRuntimes,
  isMainRuntime,
  type ModelChoice,
  type RuntimeStatus,
} from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';

interface Runtimes {
  statuses?: RuntimeStatus[];
  error?: string;
  models: Partial<Record<CliRuntime, ModelChoice[]>>;
}

export const useRuntimes = create<Runtimes>(() => ({ models: {} }));

export const stateLabels: Record<RuntimeStatus['state'], string> = {
  ready: 'Ready',
  missing: 'Not installed',
  'signed-out': 'Signed out',
  'too-old': 'Too old',
  broken: 'Not working',
};

let latestRequest = 0;

export async function loadRuntimes(refresh = false): Promise<void> {
  const request = ++latestRequest;
  const outcome = await api.runtimes.status({ refresh }).then(
    (statuses) => ({ statuses, error: undefined, models: {} }),
    (error) => ({ error: messageOf(error) }),
  );
  if (request === latestRequest) useRuntimes.setState(outcome);
}

export const mainStatuses = (statuses: RuntimeStatus[] = []) =>
  statuses.filter(({ runtime }) => isMainRuntime(runtime));

const needsCli = ({ statuses }: Runtimes) => statuses?.every(({ state }) => state !== 'ready');
export const useNeedsCli = () => useRuntimes(needsCli);

/** A user with no CLI leaves for a terminal to install one or sign in, so their return is the time to look again. */
export function checkAgainOnReturn(): void {
  addEventListener('focus', () => needsCli(useRuntimes.getState()) && loadRuntimes(true));
}

/** The main CLIs, the optional ones that are installed, and those `inUse` whatever their state. */
export function useOfferedRuntimes(...inUse: string[]): CliRuntime[] {
  const statuses = useRuntimes((state) => state.statuses);
  const installed = (runtime: CliRuntime) =>
    statuses?.some((status) => status.runtime === runtime && status.state !== 'missing');
  return cliRuntimes.filter(
    (runtime) => isMainRuntime(runtime) || inUse.includes(runtime) || installed(runtime),
  );
}

/** The main CLIs to seat by default: those that are ready or, failing that, those that are at least installed. */
export function usableRuntimes(statuses?: RuntimeStatus[]): CliRuntime[] {
  const main = mainStatuses(statuses);
  const ready = main.filter(({ state }) => state === 'ready');
  const usable = ready.length ? ready : main.filter(({ state }) => state !== 'missing');
  return usable.map(({ runtime }) => runtime);
}

function loadModels(runtime: CliRuntime): void {
  if (useRuntimes.getState().models[runtime]) return;
  const keep = (list: ModelChoice[]) =>
    useRuntimes.setState(({ models }) => ({ models: { ...models, [runtime]: list } }));
  keep([]);
  // Without a list the field still takes a typed name, and the CLI's status says what is wrong.
  api.runtimes.models({ runtime }).then(keep, () => {});
}

export const modelChoices = (models: ModelChoice[]) =>
  models.filter(({ id }) => id !== 'default').map(({ id, label }) => ({ value: id, label }));

export function useModels(runtime: CliRuntime): ModelChoice[] {
  const models = useRuntimes((state) => state.models[runtime]);
  useEffect(() => {
    if (!models) loadModels(runtime);
  }, [runtime, models]);
  return models ?? [];
}
