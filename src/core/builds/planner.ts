// The read-only planner: an issue for a run, and tasks for a plan.
import { z } from 'zod';
import { jsonIn } from '../agents/ask.ts';
import { firstWords } from '../contract/format.ts';
import { limits } from '../contract/limits.ts';
import { type Task, taskID, tasksSchema } from '../contract/plan.ts';
import { parseJson } from '../system/json.ts';
import type { BuildRun } from './build-run.ts';
import { issuePrompt, planPrompt } from './prompts.ts';

const QUESTION_ROUNDS = 3;

const words = z.string().trim().min(1);
const criteria = z.array(words).min(1);
const issueSchema = z.object({
  title: words,
  problem: words,
  acceptanceCriteria: criteria,
  plan: z.string(),
  edgeCases: z.string(),
});
const questionsSchema = z.object({ questions: z.array(words).min(1).max(10) });

function issueMarkdown({
  title,
  problem,
  acceptanceCriteria,
  plan,
  edgeCases,
}: z.infer<typeof issueSchema>): string {
  const list = acceptanceCriteria.map((criterion) => `- ${criterion}`).join('\n');
  return `# ${firstWords(title, 72)}\n\n## Problem\n\n${problem}\n\n## Acceptance Criteria\n\n${list}\n\n## Implementation Plan\n\n${plan}\n\n## Edge Cases\n\n${edgeCases}\n`;
}

export async function planIssue(
  run: BuildRun,
  task: string,
  folder: string,
): Promise<{ issue: string; clarifications: string }> {
  const { isAttended } = run.timeline;
  let prompt = issuePrompt(await run.instructions('planner'), folder, task, isAttended);
  let resumeID: string | undefined;
  let clarifications = '';
  for (let round = 0; ; round++) {
    const mayAsk = round < QUESTION_ROUNDS;
    const { answer, sessionID } = await run.agent({
      role: 'planner',
      reads: folder,
      prompt,
      resumeID,
      read(reply): string | string[] {
        const json = jsonIn(reply);
        return mayAsk && /^\{\s*"questions"\s*:\s*\[\s*"/.test(json)
          ? parseJson(json, questionsSchema).questions
          : issueMarkdown(parseJson(json, issueSchema));
      },
      outcome: (answer) => ({ result: 'ok', summary: typeof answer === 'string' ? answer : undefined }),
    });
    if (typeof answer === 'string') return { issue: answer, clarifications };
    let answers = '';
    for (const text of answer) {
      const given = await run.timeline.ask({ kind: 'open', text }, run.signal);
      answers += `**${text}**\n\n${given || '(No answer. Use your judgement.)'}\n\n`;
    }
    clarifications += answers;
    prompt = `${answers}# Write the issue\n\nNow reply with its JSON.`;
    resumeID = sessionID;
  }
}

function planSchema(turns: number[]) {
  const turn = z
    .int()
    .refine((number) => turns.includes(number), { error: ({ input }) => `there is no turn ${input}` });
  const task = z.object({
    title: words,
    description: z.string(),
    acceptanceCriteria: criteria,
    after: z.array(z.int()).default([]),
    turns: z.array(turn).optional(),
  });
  const numbered = (tasks: z.infer<typeof task>[]): unknown =>
    tasks.map(({ after, ...rest }, index) => ({
      id: taskID(index + 1),
      ...rest,
      dependencies: after.map(taskID),
    }));
  return z.object({
    description: z.string(),
    tasks: z.array(task).max(limits.planTasks).transform(numbered).pipe(tasksSchema),
  });
}

export async function planTasks(
  run: BuildRun,
  source: { text: string; turns: number[] },
): Promise<{ description: string; tasks: Task[] }> {
  const { answer } = await run.agent({
    role: 'planner',
    prompt: planPrompt(
      await run.instructions('planner'),
      run.record.repo,
      source.text,
      source.turns.length > 0,
    ),
    read: (reply) => parseJson(jsonIn(reply), planSchema(source.turns)),
    outcome: ({ description, tasks }) => ({
      result: 'ok',
      summary: `${description}\n\n${tasks.map(({ id, title }) => `- ${id}: ${title}`).join('\n')}`,
    }),
  });
  return answer;
}
