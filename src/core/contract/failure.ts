import { z } from 'zod';
import { type FailureKind, failureLabels } from './failure-kinds.ts';
import { type Runtime, runtimeHelp, runtimeLabels } from './runtime.ts';

const failureKinds = Object.keys(failureLabels) as FailureKind[];

export const failureSchema = z.looseObject({
  /** `overload` covers the network too. */
  kind: z.enum(failureKinds).catch('other'),
  /** The CLI's own words. Untrusted text. */
  message: z.string(),
  /** When a usage limit ends, as an ISO date. */
  resetsAt: z.string().optional(),
});
export type Failure = z.infer<typeof failureSchema>;

/** What the user can do about a failure. Commands are in backticks. */
export function adviceFor(kind: FailureKind, runtime: Runtime): string {
  if (kind === 'budget') return 'Raise or remove the budget to go on.';
  if (runtime === 'demo') return 'Retry.';
  const { install, signIn } = runtimeHelp[runtime];
  switch (kind) {
    case 'sign-in':
      if (!signIn) return 'Give the custom command its key in Settings, then retry.';
      return `Run \`${signIn}\` in a terminal, or check your API key, then retry.`;
    case 'usage-limit':
      return `Retry once the ${runtimeLabels[runtime]} limit resets, or give this role another runtime or model.`;
    case 'overload':
      return 'Check your connection and retry, or give this role another model.';
    case 'unknown-model':
      return 'Give this role another model.';
    case 'context-full':
      return 'Give this role a model with a larger context, or start again with a shorter prompt.';
    case 'too-old':
      return install ? `Update it with \`${install}@latest\`, then retry.` : 'Update it, then retry.';
    case 'missing-cli':
      if (!install) return 'Set the custom command in Settings.';
      return `Install it with \`${install}\`, or set its path in Settings.`;
    default:
      return 'Retry, or run `riff doctor` if it happens again.';
  }
}

/** The same for a judge, which has no role to change. */
export function judgeAdviceFor(kind: FailureKind, runtime: Runtime): string {
  if (kind === 'budget') return 'The judge was not asked. Ask for the verdict if you want it anyway.';
  const advice = adviceFor(kind, runtime).replace('this role', 'the judge');
  return `${advice} The judge's runtime and model are in Settings, and no turn was lost.`;
}
