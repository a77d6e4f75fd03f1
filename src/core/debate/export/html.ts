// One page that loads nothing and runs nothing. It is built as a tree, so no string is ever read as markup.
import { toHtml } from 'hast-util-to-html';
import katex from 'katex';
import type { Root } from 'mdast';
import { type Handler, toHast } from 'mdast-util-to-hast';
import colours from '../../../../resources/colours.css?raw';
import styles from '../../../../resources/export.css?raw';
import { LEFT_OUT, type Report, turnAnchor } from './report.ts';
import { withoutControls } from './untrusted-markdown.ts';

type Content = Exclude<ReturnType<Handler>, unknown[] | undefined>;
type Child = Content | string | false | undefined | Child[];

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const SEAT_COLOURS = 8;
const LONGEST_FORMULA = 4000;

function contents(child: Child): Content[] {
  if (Array.isArray(child)) return child.flatMap(contents);
  if (!child) return [];
  return [typeof child === 'string' ? { type: 'text', value: withoutControls(child) } : child];
}

const h = (
  tagName: string,
  properties: Record<string, string | undefined>,
  ...children: Child[]
): Content => ({
  type: 'element',
  tagName,
  properties,
  children: contents(children),
});

const raw = (value: string): Content => ({ type: 'raw', value });

function formula(tex: string, displayMode: boolean): Content {
  const source = h('code', {}, tex);
  if (tex.length > LONGEST_FORMULA) return source;
  try {
    return raw(katex.renderToString(tex, { displayMode, output: 'mathml', strict: false, maxSize: 10 }));
  } catch {
    return source;
  }
}

const handlers: Record<string, Handler> = {
  math: (_, { value }) => h('div', { class: 'formula' }, formula(value, true)),
  inlineMath: (_, { value }) => formula(value, false),
};

function prose(tree: Root): Content {
  const root = toHast(tree, { handlers });
  return h('div', { class: 'prose' }, 'children' in root && (root.children as Content[]));
}

const seatStyle = (seat: number) => (seat < 0 ? undefined : `--role: var(--seat-${seat % SEAT_COLOURS})`);
const face = (name: string) =>
  h('span', { class: 'face', 'aria-hidden': 'true' }, [...name.trim()][0]?.toUpperCase());
const soft = (value: string) => h('span', { class: 'soft' }, value);
const fileAnchor = (path: string) => `file-${Buffer.from(path.normalize()).toString('base64url')}`;

const section = (id: string, title: string, content: Content[]) =>
  content.length ? [{ id, title, element: h('section', { id }, h('h2', {}, title), content) }] : [];

function turnCard(turn: Report['turns'][number]): Content[] {
  const { name, stance } = turn;
  const id = turnAnchor(turn.turn);
  const chips = [
    ...turn.checks.map(({ found, label }) =>
      h('li', { class: found ? 'chip found' : 'chip missing' }, label),
    ),
    ...turn.wrote.map((path) => h('li', { class: 'chip' }, h('a', { href: `#${fileAnchor(path)}` }, path))),
    ...turn.notes.map((note) => h('li', { class: 'chip missing' }, note)),
  ];
  return contents([
    turn.opensRound && h('h3', { class: 'round' }, `Round ${turn.round}`),
    h(
      'article',
      turn.isUser ? { id, class: 'turn user' } : { id, class: 'turn', style: seatStyle(turn.seat) },
      h(
        'header',
        {},
        face(name),
        h('h4', {}, name),
        soft(turn.about),
        h('a', { class: 'permalink', href: `#${id}` }, `Turn ${turn.turn}`),
      ),
      prose(turn.body),
      stance &&
        h('p', { class: 'stance' }, h('strong', { class: 'shift' }, stance.label), ' ', stance.position),
      chips.length > 0 && h('ul', { class: 'chips' }, chips),
    ),
  ]);
}

export function toPage(report: Report): string {
  const roles = report.roles.map(({ name, about, instructions }, seat) =>
    h(
      'div',
      { class: 'role', style: seatStyle(seat) },
      h('header', {}, face(name), h('h3', {}, name), soft(about)),
      h('p', {}, instructions),
    ),
  );
  const spending = report.spending.map(({ name, amount }) =>
    h('tr', {}, h('th', { scope: 'row' }, name), h('td', {}, amount)),
  );
  const artifacts = report.artifacts.map(({ path, body }) =>
    h(
      'article',
      { id: fileAnchor(path), class: 'artifact' },
      h('h3', {}, path),
      body ? prose(body) : h('p', {}, soft(LEFT_OUT)),
    ),
  );
  const sections = [
    ...section('question', 'Question', [prose(report.question)]),
    ...section('verdict', 'Verdict', report.verdict ? [prose(report.verdict)] : []),
    ...section('roles', 'Roles', roles),
    ...section('debate', 'Debate', report.turns.flatMap(turnCard)),
    ...section('spending', 'Spending', spending.length ? [h('table', {}, h('tbody', {}, spending))] : []),
    ...section('artifacts', 'Artifacts', artifacts),
  ];
  const head = h(
    'head',
    {},
    h('meta', { charset: 'utf-8' }),
    h('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
    h('meta', { 'http-equiv': 'x-dns-prefetch-control', content: 'off' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', {}, report.title),
    h('style', {}, raw(colours + styles)),
  );
  const main = h(
    'main',
    {},
    h('h1', {}, report.title),
    h('p', { class: 'soft' }, report.about),
    report.warnings.map((warning) => h('p', { class: 'warning' }, warning)),
    h(
      'nav',
      {},
      sections.map(({ id, title }) => h('a', { href: `#${id}` }, title)),
    ),
    sections.map(({ element }) => element),
  );
  // The only raw nodes are the style sheet and KaTeX's output.
  const page = toHtml(h('html', { lang: 'en' }, head, h('body', {}, main)), { allowDangerousHtml: true });
  return `<!doctype html>\n${page}\n`;
}
