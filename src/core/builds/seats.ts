import type { BuildOptions } from '../contract/build.ts';
import { invalidFields } from '../contract/errors.ts';
import { adviceFor } from '../contract/failure.ts';
import { roleSchema } from '../contract/new-debate.ts';
import { type CliRuntime, mainRuntimes, runtimeLabels } from '../contract/runtime.ts';
import type { Role } from './project.ts';

export type Seats = Record<Role, { runtime: CliRuntime; model?: string }>;

/** The planner sits where the worker does. The reviewer is the other vendor, where there is one. */
export async function chooseSeats(
  options: BuildOptions,
  isInstalled: (runtime: CliRuntime) => Promise<boolean>,
): Promise<Seats> {
  async function seat(field: 'worker' | 'reviewer', fallbacks: CliRuntime[]) {
    const refuse = (message: string) => invalidFields({ [`options.${field}`]: message });
    const [named, ...model] = options[field]?.split(':') ?? [];
    const parsed = named
      ? roleSchema.pick({ runtime: true, model: true }).safeParse({ runtime: named, model: model.join(':') })
      : undefined;
    if (parsed?.error) throw refuse(`The ${field}: ${parsed.error.issues[0]?.message}`);
    const wanted = parsed ? [parsed.data.runtime] : fallbacks;
    for (const runtime of wanted)
      if (await isInstalled(runtime)) return { runtime, model: parsed?.data.model || undefined };
    const [runtime = 'claude'] = wanted;
    throw refuse(
      `The ${field} needs the ${runtimeLabels[runtime]} CLI, which was not found. ${adviceFor('missing-cli', runtime)}`,
    );
  }
  const worker = await seat('worker', [...mainRuntimes]);
  if (!mainRuntimes.some((runtime) => runtime === worker.runtime)) {
    throw invalidFields({ 'options.worker': `The worker must be one of: ${mainRuntimes.join(', ')}.` });
  }
  const reviewer = await seat('reviewer', [
    ...mainRuntimes.filter((runtime) => runtime !== worker.runtime),
    worker.runtime,
  ]);
  return { planner: worker, worker, reviewer };
}
