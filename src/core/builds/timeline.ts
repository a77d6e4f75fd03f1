// A running build's account of itself. It is written to events.jsonl, which any process can follow.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildEvent, Question, Step, StepEnd } from '../contract/build.ts';
import { describeTool } from '../contract/format.ts';
import type { TurnEvent } from '../contract/live-turn.ts';
import { PRIVATE_FILE, readText } from '../system/files.ts';
import { recordLine } from '../system/jsonl.ts';
import { Halt, type recordPaths } from './record.ts';

const POLL_MS = 100;
/** Past this, a step's output is no longer recorded. Its end still is. */
const STEP_CHARS = 1_000_000;

export const ASKING = 'asking.';
export const answerFile = (questionID: string) => `answer.${questionID}`;

export type StepFacts = Pick<Step, 'kind' | 'title' | 'taskID' | 'attempt'>;
export type OpenStep = ReturnType<Timeline['begin']>;

export class Timeline {
  /** Hears each step as plain text, for the readable logs. */
  log?: (step: StepFacts, text: string) => void;

  constructor(
    private readonly paths: ReturnType<typeof recordPaths>,
    /** Whether anyone is there to answer. */
    readonly isAttended: boolean,
    private readonly listener?: (event: BuildEvent) => void,
  ) {
    // After a crash the last line may be torn.
    appendFileSync(paths.events, '\n', { mode: PRIVATE_FILE });
    this.emit({ type: 'start' });
  }

  begin(facts: StepFacts) {
    const stepID = randomUUID();
    let chars = 0;
    this.emit({ type: 'step', step: { id: stepID, startedAt: new Date().toISOString(), ...facts } });
    if (facts.kind !== 'worker' && facts.kind !== 'reviewer') this.log?.(facts, `\n· ${facts.title}\n`);
    return {
      emit: (event: TurnEvent) => {
        if (event.type === 'text') chars += event.text.length;
        if (event.type === 'text' && chars > STEP_CHARS) return;
        this.emit({ type: 'progress', stepID, event });
        if (event.type === 'text') this.log?.(facts, event.text);
        if (event.type === 'tool' && event.tool.status !== 'running')
          this.log?.(facts, `\n· ${describeTool(event.tool)}\n`);
      },
      end: (end: Omit<StepEnd, 'finishedAt'>) => {
        this.emit({ type: 'step-end', stepID, end: { ...end, finishedAt: new Date().toISOString() } });
        this.log?.(facts, `\n${[end.summary, end.resume].filter(Boolean).join('\n')}\n`);
      },
    };
  }

  tell(title: string, taskID?: string, result: StepEnd['result'] = 'ok'): void {
    this.begin({ kind: 'riff', title, taskID }).end({ result });
  }

  /** The answer comes as a file, from the terminal or from any window. With nobody there, it is empty at once. */
  async ask(asked: Omit<Question, 'id'>, signal: AbortSignal): Promise<string> {
    const question = { id: randomUUID(), ...asked };
    const [marker, reply] = [
      join(this.paths.run, ASKING + question.id),
      join(this.paths.run, answerFile(question.id)),
    ];
    let answer = this.isAttended ? undefined : '';
    if (this.isAttended) appendFileSync(marker, '', { mode: PRIVATE_FILE });
    this.emit({ type: 'question', question });
    while (answer === undefined && !signal.aborted) {
      await sleep(POLL_MS);
      answer = await readText(reply);
    }
    await Promise.all([marker, reply].map((path) => rm(path, { force: true })));
    this.emit({ type: 'answer', questionID: question.id, answer: answer ?? '' });
    if (signal.aborted) throw new Halt('stopped');
    return answer?.trim() ?? '';
  }

  private emit(event: BuildEvent): void {
    try {
      appendFileSync(this.paths.events, recordLine(event));
    } catch {
      // This is only the account. A full disk stops the build when its state is next saved.
    }
    this.listener?.(event);
  }
}
