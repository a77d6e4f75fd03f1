import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkCitations, readExcerpt } from '../../../src/core/debate/citations/check.ts';
import { findReferences } from '../../../src/core/debate/citations/find.ts';
import { scratch } from '../../support/fake-stage.ts';

function ledger() {
  const root = scratch();
  for (const folder of ['ledger/src/jobs', 'files']) mkdirSync(join(root, folder), { recursive: true });
  const code = [
    'import db;',
    '// All tenants share',
    '// one transaction, for now.',
    ...Array(20).fill('work();'),
  ];
  writeFileSync(join(root, 'ledger/src/jobs/export.ts'), `\ufeff${code.join('\r\n')}\r\n`);
  writeFileSync(join(root, 'ledger/Café notes.md'), 'Retries are manual.\n');
  writeFileSync(join(root, 'secret.txt'), 'The password is hunter2\n');
  symlinkSync(join(root, 'secret.txt'), join(root, 'ledger/link.txt'));
  const access = { writeFolder: join(root, 'files'), readFolders: [join(root, 'ledger')], webSearch: false };
  return { root, access, check: (text) => checkCitations(text, access) };
}

test.each([
  ['See `export.ts:2`.', { label: 'export.ts:2', found: true, line: 2 }],
  ['See (src/jobs/export.ts:2-23).', { label: 'src/jobs/export.ts:2-23', found: true, endLine: 23 }],
  ['See ledger/src/jobs/export.ts:23:5', { found: true, line: 23 }],
  ['See `Café notes.md:1`', { found: true }],
  ['See export.ts:24', { found: false, reason: 'the file has 23 lines' }],
  ['See port.ts:1', { found: false, reason: expect.stringContaining('no such file') }],
  ['`export.ts` says “all tenants share one transaction.”', { found: true, line: 2, endLine: 3 }],
  ['It admits "All tenants … for now" (export.ts:2).', { found: true }],
  ['From `Café notes.md`:\n\n> Retries are\n> manual.\n\nSo no.', { found: true, line: 1 }],
  ['export.ts says "each tenant is isolated"', { found: false, reason: 'those words are not in the file' }],
  ['export.ts:20 says "All tenants share"', { found: false, reason: 'those words are at line 2' }],
])('%j is checked as %j', async (text, citation) => {
  expect(await ledger().check(text)).toMatchObject([citation]);
});

test.each([
  'At 10:30 the ratio was 3.5:1 on 127.0.0.1:8080, localhost:3000 and api.example.com:443.',
  'See https://example.org/a/b.html:80 and export.ts, which is "fine by me".',
  '```\nError at export.ts:999\n```',
  'Advocate said "one bad row fails all".',
  'Node.js warns "this is deprecated", `res.send` "ends the reply", and CI/CD "runs nightly".',
  'Point redis.svc:6379 and api.example.co:443 at pool.max:20.',
])('%j cites nothing', async (text) => {
  expect(await ledger().check(text)).toEqual([]);
});

test('a citation learns nothing of a file outside the folders, and cannot open one', async () => {
  const { root, access, check } = ledger();
  const citations = await check(
    `../secret.txt:1, link.txt says "password is hunter2", \`${root}/secret.txt:1\`, nothing.txt:1`,
  );
  expect(citations.map(({ found, reason, path }) => ({ found, reason, path }))).toEqual(
    Array(4).fill({ found: false, reason: 'no such file in the support folders', path: undefined }),
  );
  await expect(
    readExcerpt({ label: '', found: true, path: join(root, 'secret.txt') }, access),
  ).rejects.toThrow('not in');
});

test('a label is always text that stands in the turn', () => {
  const pieces = fc.constantFrom(
    'a.ts',
    'src/',
    ':12',
    '-14',
    '`',
    ' ',
    '"some words"',
    ' says ',
    '\n',
    '(',
    '.',
    'é',
  );
  const holds = (text) => findReferences(text).every(({ label }) => text.includes(label));
  fc.assert(fc.property(fc.string({ unit: pieces, size: 'medium' }), holds), { seed: 5, numRuns: 1000 });
});
