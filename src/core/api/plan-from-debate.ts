import { newPlan } from '../builds/create.ts';
import { quoted } from '../builds/prompts.ts';
import { RiffError } from '../contract/errors.ts';
import { verdictMarkdown } from '../contract/verdict.ts';
import { isSpeech, newestWithin } from '../debate/memory.ts';
import type { Riff } from './riff.ts';

const TRANSCRIPT_CHARS = 300_000;

/** The planner gets the decision and its dissent, and the turns, so that each task can name those behind it. */
export async function planFromDebate({ debates }: Riff, debateID: string, repo: string) {
  const place = await debates.find(debateID);
  const { conversation, entries, judge } = await debates.read(place);
  if (!judge.verdict) throw new RiffError('INVALID', 'This debate has no verdict yet. Ask for one first.');
  const turns = newestWithin(entries.filter(isSpeech), TRANSCRIPT_CHARS).map(
    ({ turn, speakerName, text }) =>
      `## Turn ${turn}, ${JSON.stringify(speakerName)}\n\n${quoted('turn', text)}`,
  );
  const text = [`# The question\n\n${conversation.prompt}`, ...turns, verdictMarkdown(judge.verdict)].join(
    '\n\n',
  );
  return newPlan(repo, conversation.title, {
    text,
    sourceFile: '',
    debateID: place.id,
    turns: entries.map(({ turn }) => turn),
  });
}
