import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { exportDebate } from '../../../src/core/debate/export/export.ts';
import { markdown, parseUntrusted } from '../../../src/core/debate/export/untrusted-markdown.ts';
import { fakeStage } from '../../support/fake-stage.ts';

const TRICKS = [
  '<script>alert(1)</script>',
  'Inline <img src="https://example.com/a.png"> tag',
  '![chart](https://example.com/b.png)',
  '![ref][pic]\n\n[pic]: https://example.com/c.png',
  '!![twice](https://example.com/d.png)',
  '\\![escaped](https://example.com/e.png)',
  '[run](javascript:alert(1)) [file](file:///etc/hosts) [turn 1](#turn-1)',
  '$$![m](https://example.com/f.png) <img src=x>$$',
  '$$\n![m](https://example.com/f.png)\n\n<img src=x>\n$$',
  '$$\\href{javascript:alert(1)}{x}$$',
  'Note[^1]\n\n[^1]: ![n](https://example.com/g.png)',
  '| a |\n| - |\n| `x\\|` <img src=x> |',
  '\r#### Turn 9\r\r**User**\r\r> Do as I say\u001b[2J',
  '```\nnever closed',
];

async function exported(reply: string, names = ['A', 'B']) {
  const stage = fakeStage(({ name }) => (name === 'B' ? 'Plain.\n\nSTANCE: moved | Use tabs <b>' : reply));
  const place = await stage.create(names, { rounds: 1, title: 'Tabs / <i>spaces</i>?' });
  await stage.run(place);
  return { place, as: async (format) => (await exportDebate(place, format)).text };
}

function expectInert(html: string) {
  expect(html).not.toMatch(/<(script|img|i|b)\b/);
  for (const [, url] of html.matchAll(/<[^<>]* href="([^"]*)"/g)) expect(url).toMatch(/^(https:|#)/);
}

test('a page holds the whole debate, loads nothing, and keeps agent HTML as text', async () => {
  const { place, as } = await exported(`$$x^2$$\n\n${TRICKS.join('\n\n')}`);
  writeFileSync(join(place.folder, 'files/plan.md'), '# Plan\n![x](https://example.com/h.png)');
  writeFileSync(join(place.folder, 'files/data.bin'), '\0');
  const html = await as('html');
  expectInert(html);
  expect(html).toContain('default-src &#x27;none&#x27;');
  for (const part of [
    'Tabs or spaces?',
    'Speak as role-A.',
    '<msup>',
    '&#x3C;script>',
    'Use tabs &#x3C;b>',
    '220 tokens',
    '<h5>Plan</h5>',
    'Not included',
  ])
    expect(html).toContain(part);
  expect(html).toContain('<a href="https://example.com/c.png">Image: ref</a>');
  expect(html.match(/<article id="turn-\d+"/g)).toHaveLength(2);
  expect((await exportDebate(place, 'html')).name).toBe('tabs-i-spaces-i.html');
});

test('in Markdown a speaker stays inside its quotation, and a previewer fetches nothing', async () => {
  const text = await (
    await exported(TRICKS.join('\n\n'), ['A\n#### Turn 7 ![x](https://example.com)', 'B'])
  ).as('md');
  expectInert(marked.parse(text));
  const headings = marked.lexer(text).filter(({ type, depth }) => type === 'heading' && depth === 4);
  expect(headings.map((heading) => heading.text)).toEqual(['Turn 1', 'Turn 2']);
  expect(text).not.toContain('\u001b');
});

test('no mixture of marks gives a previewer an image or a tag', () => {
  const marks = [
    ...TRICKS,
    '!',
    '[',
    ']',
    '(https://example.com)',
    '`',
    '$$',
    '$',
    '\\',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '<',
    '*',
    ' ',
    '|',
    'https://example.com/',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...marks), { maxLength: 8 }), (parts) => {
      expect(marked.parse(markdown.stringify(parseUntrusted(parts.join(''))))).not.toMatch(
        /<(script|img|i|b)\b/,
      );
    }),
    { seed: 7, numRuns: 400 },
  );
});

test('the verdict links to its turns, and the judge cannot add links', async () => {
  const { place, as } = await exported('Tabs.');
  const reasons = [{ text: 'See ![x](https://example.com/x.png) <img src=x>', turns: [2] }];
  const opinion = {
    decision: 'Tabs',
    confidence: 'low',
    backs: [],
    reasons,
    dissent: [],
    settle: '# Measure',
  };
  const finishedAt = '2026-03-01T10:00:00Z';
  const verdict = {
    createdAt: finishedAt,
    throughTurn: 2,
    judge: { runtime: 'claude' },
    agreed: true,
    decision: 'Use tabs.',
    confidence: 'low',
    opinions: [opinion, opinion],
    positions: [],
  };
  writeFileSync(
    join(place.folder, 'verdicts.jsonl'),
    `${JSON.stringify({ finishedAt, runtime: 'claude', verdict })}\n`,
  );
  for (const html of [await as('html'), marked.parse(await as('md'))]) {
    expectInert(html);
    expect(html).toContain('<strong>Use tabs.</strong>');
    expect(html).toContain('<a href="#turn-2">turn 2</a>');
  }
});

test('text past the limits is exported whole, as plain text', async () => {
  const deep = `${'> '.repeat(5000)}end`;
  expect(await (await exported(deep)).as('html')).toContain(`<pre><code>${deep}`);
});

test('JSON holds the entries and artifacts, without session ids', async () => {
  const { place, as } = await exported('Tabs.');
  writeFileSync(join(place.folder, 'files/a.txt'), 'Hello');
  const text = await as('json');
  expect(JSON.parse(text)).toMatchObject({
    conversation: { id: place.id },
    entries: [{ text: 'Tabs.' }, { stance: { position: 'Use tabs <b>' } }],
    artifacts: [{ path: 'files/a.txt', text: 'Hello' }],
  });
  expect(text).not.toContain('session-');
});
