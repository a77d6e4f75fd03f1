// What an export says, in order, before it is given a format. Every string here may be an agent's.
import { extname } from 'node:path';
import type { Root } from 'mdast';
import { describeFailedCitation } from '../../contract/citation.ts';
import { type Conversation, chosen, isDemo, orderLabels } from '../../contract/conversation.ts';
import type { Artifact, DebateHead } from '../../contract/debate-view.ts';
import { type Entry, isFailed, totalUsage, USER_ID } from '../../contract/entry.ts';
import { describeState, formatUsage, plural } from '../../contract/format.ts';
import { runtimeLabels } from '../../contract/runtime.ts';
import { stanceLabels } from '../../contract/stance.ts';
import { type Verdict, verdictMarkdown } from '../../contract/verdict.ts';
import { asCode, markdown, parseUntrusted, text } from './untrusted-markdown.ts';

export interface ExportedDebate extends DebateHead {
  entries: Entry[];
  /** `text` is absent for an image, a binary file or one that is too large. */
  artifacts: (Artifact & { text?: string })[];
}

const facts = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');

export const turnAnchor = (turn: number) => `turn-${turn}`;

function verdictTree(verdict: Verdict): Root {
  // The judge's words stay words, so the only links are the ones made here.
  const escaped = (value: string) =>
    text(value)
      .value.replace(/[!-/:-@[-`{}~]/g, (mark) => `&#${mark.charCodeAt(0)};`)
      .trim();
  const safe: Verdict = JSON.parse(JSON.stringify(verdict), (_, value) =>
    typeof value === 'string' ? escaped(value) : value,
  );
  const tree = markdown.parse(verdictMarkdown(safe, (turn) => `[turn ${turn}](#${turnAnchor(turn)})`));
  const children = tree.children
    .slice(1)
    .map((node) =>
      node.type === 'heading' ? { ...node, depth: node.depth === 2 ? (3 as const) : (4 as const) } : node,
    );
  return { ...tree, children };
}

function turnOf(entry: Entry, { agents }: Conversation) {
  const { turn, round, speakerID, runtime, stance } = entry;
  const asked = agents.find(({ id }) => id === entry.to);
  return {
    turn,
    round,
    isUser: speakerID === USER_ID,
    /** -1 for the user. */
    seat: agents.findIndex(({ id }) => id === speakerID),
    name: speakerID === USER_ID ? 'User' : entry.speakerName,
    about: facts(
      runtime && runtimeLabels[runtime],
      runtime !== 'demo' && entry.model,
      asked && `to ${asked.name}`,
      entry.usage && formatUsage(entry.usage),
    ),
    body: parseUntrusted(entry.text),
    stance: stance && { label: stanceLabels[stance.shift] ?? 'Position', position: stance.position },
    checks: (entry.citations ?? []).map((citation) => ({
      found: citation.found,
      label: citation.found ? `✓ ${citation.label}` : `✗ ${describeFailedCitation(citation)}`,
    })),
    wrote: entry.attachments.map(({ path }) => path),
    notes: [
      entry.interrupted && 'Interrupted.',
      entry.skipped && 'Skipped.',
      isFailed(entry) && `Failed: ${entry.error}`,
      entry.notice,
    ].filter((note) => typeof note === 'string'),
  };
}

function artifactBody(path: string, content: string): Root {
  const extension = extname(path).slice(1).toLowerCase();
  return ['md', 'markdown'].includes(extension) ? parseUntrusted(content) : asCode(content);
}

export function reportOf({ conversation, entries, state, judge, problems, artifacts }: ExportedDebate) {
  const { title, prompt, agents, createdAt, order = 'round-robin' } = conversation;
  const { verdict } = judge;
  const spending = [
    ...agents.map(({ id, name }) => ({
      name,
      usage: totalUsage(entries.filter(({ speakerID }) => speakerID === id)),
    })),
    { name: 'Judge', usage: judge.usage },
    { name: 'In all', usage: totalUsage([...entries, judge]) },
  ];
  const turns = entries.map((entry) => turnOf(entry, conversation));
  let round = 0;
  return {
    title,
    about: facts(
      new Date(createdAt).toLocaleDateString('en', { dateStyle: 'long' }),
      orderLabels[order],
      describeState(state),
    ),
    warnings: [
      isDemo(conversation) && 'This debate is scripted: no model was called, and its figures are made up.',
      problems.length > 0 &&
        `${plural(problems.length, 'record')} could not be read and ${problems.length > 1 ? 'are' : 'is'} left out.`,
      verdict &&
        (entries.at(-1)?.turn ?? 0) > verdict.throughTurn &&
        `The verdict covers the debate up to turn ${verdict.throughTurn}.`,
    ].filter((warning) => typeof warning === 'string'),
    question: parseUntrusted(prompt),
    verdict: verdict && verdictTree(verdict),
    roles: agents.map(({ name, runtime, model, instructions }) => ({
      name,
      about: facts(runtimeLabels[runtime], chosen(model)),
      instructions,
    })),
    turns: turns.map((turn) => {
      const opensRound = turn.round > round;
      round = Math.max(round, turn.round);
      return { ...turn, opensRound };
    }),
    spending: spending.flatMap(({ name, usage }) => (usage ? { name, amount: formatUsage(usage) } : [])),
    artifacts: artifacts.map(({ path, text }) => ({
      path,
      body: text === undefined ? undefined : artifactBody(path, text),
    })),
  };
}

export type Report = ReturnType<typeof reportOf>;

export const LEFT_OUT = 'Not included: it is not text, or it is too large.';
