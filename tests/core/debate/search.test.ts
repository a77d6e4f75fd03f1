import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listDebates } from '../../../src/core/debate/listing.ts';
import { scanDebates } from '../../../src/core/debate/search/scan.ts';
import { SearchIndex } from '../../../src/core/debate/search/search-index.ts';
import { readSummaryCache } from '../../../src/core/debate/store/summary-cache.ts';
import { storeDebate } from '../../e2e/support/stored-debate.ts';
import { scratch } from '../../support/fake-stage.ts';

const day = (n) => `2026-03-${String(n).padStart(2, '0')}T10:00:00Z`;
const line = (turn, text, more = {}) =>
  `${JSON.stringify({ turn, speakerName: 'A', text, attachments: [], finishedAt: day(1), ...more })}\n`;

function write(home, id, lines: string[], prompt = 'Which?') {
  const folder = join(home, 'conversations', id);
  mkdirSync(join(folder, 'files'), { recursive: true });
  writeFileSync(
    join(folder, 'conversation.json'),
    JSON.stringify({ title: `Title ${id}`, prompt, createdAt: day(1) }),
  );
  writeFileSync(join(folder, 'transcript.jsonl'), lines.join(''));
  return folder;
}

function openIndex(home) {
  const index = new SearchIndex(home);
  onTestFinished(() => index.update().then(() => index.release()));
  return index;
}

const engines = {
  'one search': (home) => (query, limit?) => scanDebates(home, query, limit),
  'the index': (home) => {
    const index = openIndex(home);
    let built;
    return async (query, limit?) => {
      built ??= index.update();
      await built;
      return index.search(query, limit);
    };
  },
  'an index that is still being built': (home) => {
    const index = openIndex(home);
    return (query, limit?) => index.search(query, limit);
  },
};

describe.each(Object.entries(engines))('%s', (_, engine) => {
  const setUp = () => {
    const home = join(scratch(), 'home');
    const search = engine(home);
    const found = async (query) => (await search(query)).hits.map(({ id, turn }) => `${id}:${turn}`);
    return { home, search, found };
  };

  test.each([
    ['我们应该使用消息队列吗', '消息', '消息'],
    ['猫が好き', '猫', '猫'],
    ['Un cafe\u0301 noir', 'CAFÉ', 'cafe\u0301'],
    ['Un café noir', 'cafe\u0301', 'café'],
    ['A naïve plan', 'naive', 'naïve'],
    ['Die Straße dort', 'STRASSE', 'Straße'],
    ['ΟΔΟΣ ΜΙΑ', 'οδός', 'ΟΔΟΣ'],
    ['İstanbul Москва', 'москва', 'Москва'],
    ['한국어 검색'.normalize('NFD'), '검색', '검색'.normalize('NFD')],
    ['It doesn’t 🦉 scale', "doesn't", 'doesn’t'],
    ['xxxxxxxxxxxxcoöpérationxxxxxxxxxxxxé', 'COOPERATION', 'coöpération'],
    ['Ofﬁce hours', 'office', 'Ofﬁce'],
    ['An 🦉 hoots', '🦉', '🦉'],
    ['See C:\\src/a.ts (x*)', 'c:\\src/a.ts', 'C:\\src/a.ts'],
  ])('finds in “%s” the word %s', async (text, query, match) => {
    const { home, search } = setUp();
    write(home, 'a', [line(1, 'Other'), line(2, text)]);
    const { hits } = await search(query);
    expect(hits).toMatchObject([{ kind: 'turn', turn: 2, speakerName: 'A', snippet: { match } }]);
    expect(Object.values(hits[0].snippet).join('')).toBe(text);
  });

  test('wants every word in one passage, and matches text rather than its JSON', async () => {
    const { home, found } = setUp();
    const escaped = line(4, 'X').replace('X', 'r\\u00e9sum\\u00e9 a\\/b');
    write(home, 'a', [line(1, 'red\nfox'), '{broken\n', line(2, 'red hen, мой'), line(3, 'fox'), escaped]);
    expect(await found('fox RED')).toEqual(['a:1']);
    expect(await found('résumé a/b')).toEqual(['a:4']);
    for (const query of ['speakerName', 'nfox', 'мои', ' ', '.*']) expect(await found(query)).toEqual([]);
  });

  test('covers the question, the verdict and artifacts, but follows no link', async () => {
    const { home, search } = setUp();
    const folder = write(
      home,
      'a',
      [line(1, 'Wrote it', { attachments: [{ path: 'files/n/é.md' }] })],
      'Owls?',
    );
    mkdirSync(join(folder, 'files/n'));
    writeFileSync(join(folder, 'files/n/é.md'), '# Notes\n\n- **Barn** owls');
    writeFileSync(join(folder, 'files/b.bin'), 'owls\0');
    writeFileSync(join(home, 'secret'), 'owls');
    symlinkSync(join(home, 'secret'), join(folder, 'files/link.md'));
    const opinion = {
      decision: 'Yes',
      confidence: 'low',
      backs: [],
      reasons: [{ text: 'Owls hunt', turns: [] }],
      dissent: [],
      settle: '',
    };
    const verdict = {
      createdAt: day(2),
      throughTurn: 1,
      judge: { runtime: 'claude' },
      agreed: true,
      decision: 'Yes',
      confidence: 'low',
      opinions: [opinion, opinion],
      positions: [],
    };
    writeFileSync(
      join(folder, 'verdicts.jsonl'),
      `${JSON.stringify({ finishedAt: day(2), runtime: 'claude', verdict })}\n`,
    );
    expect((await search('E.md barn')).hits).toMatchObject([{ path: 'files/n/é.md' }]);
    expect((await search('owls')).hits).toMatchObject([
      { kind: 'question', turn: 0, title: 'Title a' },
      { kind: 'verdict', turn: 1 },
      { kind: 'artifact', turn: 1, path: 'files/n/é.md', snippet: { before: 'Barn ', match: 'owls' } },
    ]);
  });

  test('puts the newest debate first, and says when there is more', async () => {
    const { home, search } = setUp();
    for (const [id, n] of Object.entries({ a: 3, b: 9, c: 2, d: 5 }))
      write(home, id, [line(1, 'owl', { finishedAt: day(n) })]);
    expect(await search('owl', 2)).toMatchObject({ hits: [{ id: 'b' }, { id: 'd' }], more: true });
    expect((await search('owl', 4)).more).toBe(false);
  });

  test('sees at once what was written, edited or removed', async () => {
    const { home, found } = setUp();
    expect(await found('owl')).toEqual([]);
    const folder = write(home, 'a', [line(1, 'hen')]);
    const transcript = join(folder, 'transcript.jsonl');
    expect(await found('hen')).toEqual(['a:1']);
    appendFileSync(transcript, line(2, 'owl').slice(0, 40));
    expect(await found('owl')).toEqual([]);
    appendFileSync(transcript, line(2, 'owl').slice(40));
    expect(await found('owl')).toEqual(['a:2']);
    writeFileSync(transcript, readFileSync(transcript, 'utf8').replace('hen', 'owl') + line(3, 'end'));
    expect(await found('owl')).toEqual(['a:1', 'a:2']);
    writeFileSync(join(folder, 'files/x.txt'), 'wren');
    expect(await found('wren')).toEqual(['a:0']);
    renameSync(folder, join(home, 'conversations', 'b'));
    expect(await found('wren')).toEqual(['b:0']);
    rmSync(join(home, 'conversations'), { recursive: true });
    expect(await found('wren')).toEqual([]);
  });

  test('finds every turn of a long transcript once, as it grows', async () => {
    const { home, search } = setUp();
    const lines = Array.from({ length: 300 }, (_, index) => line(index + 1, `owl ${'hoot '.repeat(200)}`));
    const folder = write(home, 'a', lines.slice(0, 150));
    expect((await search('owl', 1000)).hits).toHaveLength(150);
    appendFileSync(join(folder, 'transcript.jsonl'), lines.slice(150).join(''));
    expect((await search('owl', 1000)).hits.map(({ turn }) => turn)).toEqual(
      lines.map((_, index) => index + 1),
    );
  });

  test('finds any word of any text', async () => {
    const { home, found } = setUp();
    const word = fc
      .string({ unit: 'grapheme', minLength: 1, maxLength: 6 })
      .filter((text) => !/[\s"“”]/.test(text.normalize('NFKD')));
    const texts = fc.sample(fc.array(word, { minLength: 1, maxLength: 8 }), { seed: 4, numRuns: 150 });
    write(
      home,
      'a',
      texts.map((words, index) => line(index + 1, `${words.join(' ')} #${index}#`)),
    );
    for (const [index, words] of texts.entries())
      expect(await found(`${words.at(-1).normalize('NFD')} #${index}#`)).toEqual([`a:${index + 1}`]);
  });
});

test('a search that is called off ends, and the next is answered', async () => {
  const home = scratch();
  write(home, 'a', [line(1, 'owl')]);
  const index = openIndex(home);
  await index.update();
  await expect(index.search('ow', 50, AbortSignal.abort())).rejects.toThrow(/abort/);
  expect((await index.search('owl')).hits).toHaveLength(1);
});

test('one search does not pass over a debate that has gone on since it was last listed', async () => {
  const home = scratch();
  const folders = [];
  for (const daysAgo of [1, 2, 3, 4])
    folders.push(await storeDebate(home, { title: `N${daysAgo}`, daysAgo, lines: [{ text: 'owl' }] }));
  await expect.poll(() => listDebates(home).then(() => readSummaryCache(home).size)).toBe(4);
  appendFileSync(join(folders[3], 'transcript.jsonl'), line(2, 'hen', { finishedAt: new Date() }));
  expect(await scanDebates(home, 'owl', 1)).toMatchObject({ hits: [{ id: 'n4' }], more: true });
});
