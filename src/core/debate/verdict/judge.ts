import { randomBytes } from 'node:crypto';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Answered, ask } from '../../agents/ask.ts';
import type { Clock } from '../../agents/retry.ts';
import type { OpenSession } from '../../agents/session.ts';
import { type Conversation, chosen, isDemo } from '../../contract/conversation.ts';
import { addUsage, type Entry, totalUsage } from '../../contract/entry.ts';
import { messageOf } from '../../contract/errors.ts';
import type { Failure } from '../../contract/failure.ts';
import type { Runtime } from '../../contract/runtime.ts';
import { toStoredDate } from '../../contract/stored.ts';
import type { Judging } from '../../contract/verdict.ts';
import { combine, type Reading, readAnswer } from './answer.ts';
import { caseOf, JUDGE_SYSTEM_PROMPT, judgePrompt, shortened } from './brief.ts';

export interface JudgeProfile {
  /** Absent: the first role's. */
  runtime?: Runtime;
  model?: string;
  reasoning?: string;
  prompt: string;
}

export interface JudgeSetting {
  conversation: Conversation;
  entries: readonly Entry[];
  judgeProfile(): Promise<JudgeProfile>;
  open: OpenSession;
  clock: Clock;
  /** Where the judge's empty working folder goes. */
  scratchParent: string;
  /** Why the judge must not be asked after all. */
  refusal?: Failure;
  signal: AbortSignal;
}

/** How often the turns are halved for a judge whose context they overfill. */
const MOST_CUTS = 6;

type Outcome = Answered<Reading> & { shortened?: boolean };

async function readBothWays(profile: JudgeProfile, runtime: Runtime, setting: JudgeSetting) {
  const debate = caseOf(setting.conversation, setting.entries);
  if (debate.speakers.length === 0) throw new Error('No role has spoken yet, so there is nothing to judge.');
  const choice =
    runtime === 'demo' ? {} : { model: chosen(profile.model), reasoning: chosen(profile.reasoning) };
  const readOnce = async (reversed: boolean) => {
    // Not files/, whose names would give the speakers away.
    const writeFolder = await realpath(await mkdtemp(join(setting.scratchParent, 'judge-')));
    const access = { writeFolder, readFolders: [], webSearch: false };
    const spec = { runtime, ...choice, systemPrompt: JUDGE_SYSTEM_PROMPT, access };
    let outcome: Outcome = {};
    for (let cuts = 0, shown = debate; cuts <= MOST_CUTS; cuts++, shown = shortened(shown)) {
      const brief = judgePrompt(shown, profile.prompt, reversed, randomBytes(4).toString('hex'));
      const next = await ask({ ...setting, spec, prompt: brief, read: (reply) => readAnswer(reply, debate) });
      outcome = { ...next, usage: addUsage(outcome.usage, next.usage), shortened: cuts > 0 };
      if (outcome.failure?.kind !== 'context-full') break;
    }
    await rm(writeFolder, { recursive: true, force: true }).catch(() => {});
    return outcome;
  };
  return Promise.all([readOnce(false), readOnce(true)]);
}

/** Never rejects. A judging with neither a verdict nor a failure was interrupted. */
export async function askJudge(setting: JudgeSetting): Promise<Judging> {
  const { conversation, entries, clock, refusal } = setting;
  const now = () => toStoredDate(new Date(clock.now()));
  let runtime = conversation.agents[0]?.runtime ?? 'claude';
  if (refusal) return { finishedAt: now(), runtime, failure: refusal };
  try {
    const profile = await setting.judgeProfile();
    if (profile.runtime && !isDemo(conversation)) runtime = profile.runtime;
    const [first, second] = await readBothWays(profile, runtime, setting);
    const judging = { finishedAt: now(), runtime, usage: totalUsage([first, second]) };
    if (!first.answer || !second.answer) return { ...judging, failure: first.failure ?? second.failure };
    const about = {
      createdAt: judging.finishedAt,
      throughTurn: entries.at(-1)?.turn ?? 0,
      judge: { runtime, model: first.model },
      shortened: first.shortened || second.shortened || undefined,
    };
    return { ...judging, verdict: { ...combine(first.answer, second.answer), ...about } };
  } catch (error) {
    return { finishedAt: now(), runtime, failure: { kind: 'other', message: messageOf(error) } };
  }
}
