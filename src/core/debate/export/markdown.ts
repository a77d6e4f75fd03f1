// What a speaker wrote is always inside a quotation, and Riff's own headings and notes never are.
import type { BlockContent, Heading, PhrasingContent, Root, RootContent, TableRow } from 'mdast';
import { LEFT_OUT, type Report } from './report.ts';
import { markdown, text } from './untrusted-markdown.ts';

const line = (value: string) => text(value.replace(/\s+/g, ' ').trim());
const strong = (value: string): PhrasingContent => ({ type: 'strong', children: [line(value)] });
const paragraph = (...children: PhrasingContent[]): BlockContent => ({ type: 'paragraph', children });
const aside = (value: string) => paragraph({ type: 'emphasis', children: [line(value)] });
const heading = (depth: Heading['depth'], value: string): Heading => ({
  type: 'heading',
  depth,
  children: [line(value)],
});
const quote = ({ children }: Root): RootContent[] =>
  children.length ? [{ type: 'blockquote', children: children as BlockContent[] }] : [];

const list = (items: PhrasingContent[][]): RootContent[] =>
  items.length
    ? [
        {
          type: 'list',
          spread: false,
          children: items.map((item) => ({ type: 'listItem', children: [paragraph(...item)] })),
        },
      ]
    : [];

const row = (...cells: string[]): TableRow => ({
  type: 'tableRow',
  children: cells.map((cell) => ({ type: 'tableCell', children: [line(cell)] })),
});

const section = (title: string, content: RootContent[]) =>
  content.length ? [heading(2, title), ...content] : [];

function turnBlocks(turn: Report['turns'][number]): RootContent[] {
  const { name, about, stance } = turn;
  return [
    ...(turn.opensRound ? [heading(3, `Round ${turn.round}`)] : []),
    // The heading is only the number, so that every previewer gives it the anchor that the verdict links to.
    heading(4, `Turn ${turn.turn}`),
    paragraph(strong(name), ...(about ? [text(' · '), line(about)] : [])),
    ...quote(turn.body),
    ...list([
      ...(stance ? [[strong(`${stance.label}:`), text(' '), line(stance.position)]] : []),
      ...turn.checks.map(({ label }) => [line(label)]),
      ...turn.wrote.map((path) => [line(`Wrote ${path}`)]),
      ...turn.notes.map((note) => [line(note)]),
    ]),
  ];
}

export function toMarkdown(report: Report): string {
  const spending = report.spending.map(({ name, amount }) => row(name, amount));
  const children = [
    heading(1, report.title),
    ...[report.about, ...report.warnings].map(aside),
    ...section('Question', quote(report.question)),
    ...section('Verdict', report.verdict?.children ?? []),
    ...section(
      'Roles',
      list(
        report.roles.map(({ name, about, instructions }) => [
          strong(name),
          text(' '),
          line(`(${about}) ${instructions}`),
        ]),
      ),
    ),
    ...section('Debate', report.turns.flatMap(turnBlocks)),
    ...section(
      'Spending',
      spending.length ? [{ type: 'table', children: [row('Role', 'Spent'), ...spending] }] : [],
    ),
    ...section(
      'Artifacts',
      report.artifacts.flatMap(({ path, body }) => [
        heading(3, path),
        ...(body ? quote(body) : [aside(LEFT_OUT)]),
      ]),
    ),
  ];
  return markdown.stringify({ type: 'root', children });
}
