// A build is one task (`riff run`) or one plan, on its way through the worker-checks-reviewer loop.
import { z } from 'zod';
import { toolUseSchema, usageSchema } from './entry.ts';
import { applyTurnEvent, turnEventSchema } from './live-turn.ts';
import type { Plan } from './plan.ts';

export const findingSchema = z.looseObject({
  /** `F1`, `F2`, …: kept from one review to the next. */
  id: z.string(),
  text: z.string(),
  /** Such as `src/export.ts:88`. */
  where: z.string().optional(),
  /** An open finding that blocks keeps the work from being approved; any other is a suggestion. */
  blocking: z.boolean(),
  status: z.enum(['open', 'fixed']),
  /** In how many reviews running it has been open. */
  reviews: z.int(),
});
export type Finding = z.infer<typeof findingSchema>;

export const stepLabels = {
  setup: 'Set-up',
  planner: 'Planner',
  worker: 'Worker',
  check: 'Check',
  reviewer: 'Reviewer',
  /** Riff's own news: a commit, a merge, a push. */
  riff: 'Riff',
};

const stepStartSchema = z.object({
  id: z.string(),
  kind: z.enum(['setup', 'planner', 'worker', 'check', 'reviewer', 'riff']),
  /** The command, the runtime's name, or the news. */
  title: z.string(),
  startedAt: z.string(),
  /** A plan's task. */
  taskID: z.string().optional(),
  attempt: z.int().optional(),
});

const stepEndSchema = z.object({
  /** For a reviewer, `ok` means approved and `failed` that changes are needed. `stopped` spent no attempt. */
  result: z.enum(['ok', 'failed', 'stopped']),
  finishedAt: z.string(),
  /** Markdown. The planner's and the reviewer's JSON is never shown, only this. */
  summary: z.string().optional(),
  findings: z.array(findingSchema).optional(),
  usage: usageSchema.optional(),
  /** The command that opens this agent's session in its own CLI. */
  resume: z.string().optional(),
});

export const questionSchema = z.object({
  id: z.string(),
  /** `approval` is answered `yes` or `no`. `open` is answered in words, and an empty answer declines. */
  kind: z.enum(['approval', 'open']),
  text: z.string(),
  /** The exact commands that a yes would run. Untrusted: show them whole, as text. */
  commands: z.array(z.string()).optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** One line of a build's events.jsonl. */
export const buildEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step'), step: stepStartSchema }),
  z.object({ type: z.literal('progress'), stepID: z.string(), event: turnEventSchema }),
  z.object({ type: z.literal('step-end'), stepID: z.string(), end: stepEndSchema }),
  z.object({ type: z.literal('question'), question: questionSchema }),
  z.object({ type: z.literal('answer'), questionID: z.string(), answer: z.string() }),
  /** A run begins, and whatever an earlier one left open is over. */
  z.object({ type: z.literal('start') }),
]);
export type BuildEvent = z.infer<typeof buildEventSchema>;

const stepSchema = stepStartSchema.extend({
  /** A worker's Markdown, or a command's plain output. */
  text: z.string(),
  tools: z.array(toolUseSchema),
  wait: z.object({ reason: z.string(), until: z.string().optional() }).optional(),
  end: stepEndSchema.optional(),
});
export type Step = z.infer<typeof stepSchema>;
export type StepEnd = z.infer<typeof stepEndSchema>;

/** In order. A step with no end, or a question with no answer, is live only while the build is running. */
export type TimelineItem = { id: string; step: Step } | { id: string; question: Question; answer?: string };

export function applyBuildEvent(timeline: TimelineItem[], event: BuildEvent): TimelineItem[] {
  const change = (id: string, to: (item: TimelineItem) => TimelineItem) => {
    const index = timeline.findLastIndex((item) => item.id === id);
    const item = timeline[index];
    return item ? timeline.with(index, to(item)) : timeline;
  };
  const changeStep = (id: string, to: (step: Step) => Step) =>
    change(id, (item) => ('step' in item ? { id, step: to(item.step) } : item));
  switch (event.type) {
    case 'step':
      return [...timeline, { id: event.step.id, step: { ...event.step, text: '', tools: [] } }];
    case 'progress':
      return changeStep(event.stepID, (step) => applyTurnEvent(step, event.event));
    case 'step-end':
      return changeStep(event.stepID, (step) => ({ ...step, wait: undefined, end: event.end }));
    case 'question':
      return [...timeline, { id: event.question.id, question: event.question }];
    case 'answer':
      return change(event.questionID, (item) => ({ ...item, answer: event.answer }));
    case 'start':
      return timeline.map((item) => {
        if ('question' in item) return item.answer === undefined ? { ...item, answer: '' } : item;
        return item.step.end
          ? item
          : { ...item, step: { ...item.step, end: { result: 'stopped', finishedAt: item.step.startedAt } } };
      });
  }
}

export const buildStatusLabels = {
  /** A plan whose tasks can be edited, and that has not run. */
  ready: 'Ready',
  running: 'Running',
  /** Running, and waiting for the answer to a question. */
  asking: 'Needs you',
  /** By the user, or by a crash. */
  stopped: 'Stopped',
  /** `message` says what the user must do. */
  paused: 'Paused',
  failed: 'Failed',
  approved: 'Approved',
  merged: 'Merged',
  discarded: 'Discarded',
};
export type BuildStatus = keyof typeof buildStatusLabels;

export interface BuildSummary {
  id: string;
  kind: 'run' | 'plan';
  title: string;
  repo: string;
  /** Its readable files: under .riff/sessions or .riff/plans. */
  folder: string;
  updatedAt: string;
  status: BuildStatus;
  /** Commands are in backticks. */
  message?: string;
  /** Absent until it has run, and for a build in place. */
  branch?: string;
  worktree?: string;
  /** Absent for a run, while the planner is still writing it, and where it cannot be read (see `message`). */
  plan?: Plan;
  options: BuildOptions;
}

/** A subscription starts with `reset`, a summary and every event so far. */
export interface BuildMessage {
  reset: boolean;
  summary?: BuildSummary;
  events: BuildEvent[];
}

export const buildOptionsSchema = z
  .object({
    /** `RUNTIME[:MODEL]`. By default the worker is the first installed, and the reviewer the other vendor. */
    worker: z.string(),
    reviewer: z.string(),
    /** Given here, they replace those of the repository's riff.yaml, and need no confirming. */
    setup: z.string(),
    checks: z.array(z.string()),
    jobs: z.int().min(1).max(16),
    maxIter: z.int().min(1).max(100),
    contextDir: z.string(),
    inPlace: z.boolean(),
  })
  .partial();
export type BuildOptions = z.infer<typeof buildOptionsSchema>;
