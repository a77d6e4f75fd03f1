import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './support/app.ts';
import { check } from './support/check-screen.ts';
import { storeDebate } from './support/stored-debate.ts';

test('every kind of entry shows, and a corrupt line shows in its place', async ({ app }) => {
  const attachments = [{ path: 'files/kept.md' }, { path: 'files/gone.md' }];
  const folder = await storeDebate(app.world.riffHome, {
    title: 'Old times',
    roles: [{ name: 'Otter', emoji: '🦦' }, 'Heron'],
    lines: [
      { id: '', text: 'First 日本語🎸', attachments, notice: 'The session was rebuilt.' },
      '{"half a line',
      { id: '', speakerID: 'user', speakerName: 'You', round: 0, text: 'My own point' },
      { error: 'processFailed(command: "codex", exitCode: 1)' },
      { text: 'Second', model: 'gpt-x', usage: { inputTokens: 4000, outputTokens: 200, costUSD: 0.25 } },
    ],
    files: { 'kept.md': 'Kept' },
  });
  await app.open();
  await expect(app.transcript).toContainText(
    /Old times\?.*Round 1.*🦦.*rebuilt.*First 日本語🎸.*line 2, could not be read.*My own point.*The turn failed.*Second/s,
  );
  await expect(app.turn('Heron', 1).last()).toContainText('Codex · gpt-x · 14 s · 4.2k tokens · $0.25');
  await expect(app.main.locator('header')).toContainText('4.2k tokens · $0.25');
  await app.transcript.getByText('The turn failed').click();
  await expect(app.transcript.getByText('processFailed(command: "codex"')).toBeVisible();

  const chips = app.transcript.getByRole('button', { name: /\.md$/ });
  await expect(chips).toHaveText(['kept.md']);
  await rm(join(folder, 'files/kept.md'));
  await expect(chips).toHaveCount(0);
});

test('references, footnotes and long code read well', async ({ app, page }) => {
  const code = Array.from({ length: 24 }, (_, line) =>
    line % 5 === 4 ? '' : `const line${line} = ${line};`,
  );
  const text = [
    `\`\`\`ts\n${code.join('\n')}\n\`\`\``,
    'The [manual][locks] says that a lock is held to the end.[^held]',
    '[locks]: https://example.com/locks "Explicit locking"',
    '[^held]: Unless a **savepoint** is rolled back.',
  ].join('\n\n');
  const files = { 'code.ts': code.join('\n') };
  await storeDebate(app.world.riffHome, { title: 'Sources', lines: [{ text }], files });
  await app.open();
  const turn = app.turn('Advocate', 1);
  await expect(turn.getByRole('link', { name: 'manual' })).toHaveAttribute(
    'href',
    'https://example.com/locks',
  );
  await expect(turn.locator('.footnote').last()).toHaveText('[held]Unless a savepoint is rolled back.');
  await expect(turn.locator('span[style*=constant]').last()).toHaveText('23');
  const copied = await turn.locator('pre').evaluate((pre) => {
    getSelection().selectAllChildren(pre);
    const selected = String(getSelection());
    getSelection().removeAllRanges();
    return selected;
  });
  expect(copied.trimEnd()).toBe(code.join('\n'));
  await check(page, 'sources');
});

test('an unreadable chat is listed with its problem, and opens after mending and a reload', async ({
  app,
  page,
}) => {
  const folder = await storeDebate(app.world.riffHome, { title: 'Broken', lines: [{ text: 'Still here' }] });
  const file = join(folder, 'conversation.json');
  const whole = await readFile(file);
  await writeFile(file, whole.subarray(0, 40));
  await app.open();
  await expect(app.chats).toContainText(['Cannot be read']);
  await expect(app.main).toContainText('conversation.json');
  await expect(app.button('Move to trash')).toBeVisible();
  // With no desktop to show it on, the refusal says where the folder is.
  await app.button('Show in folder').click();
  await expect(page.getByRole('region', { name: 'Notifications' })).toContainText(folder);

  await writeFile(file, whole);
  await expect(app.turn('Advocate', 1)).toContainText('Still here');
});

test('hostile text and files run nothing and fetch nothing', async ({ app, page }) => {
  await app.open();
  const bait = `${new URL(page.url()).origin}/bait`;
  const fetched: string[] = [];
  page.on('request', (request) => request.url().includes('/bait') && fetched.push(request.url()));
  const html = `<script>window.ran = true</script><img src="${bait}" onerror="window.ran = true">`;
  const text = [
    html,
    `![chart](${bait}?secret=1)`,
    '[script](javascript:window.ran=true) [file](file:///notes.txt) [page](/bait)',
    `${'> '.repeat(5000)}deep`,
    `${'*a **a '.repeat(4000)}knotted`,
  ].join('\n\n');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = true"><image href="${bait}"/></svg>`;
  const files = { 'page.html': html, 'notes.md': text, 'cells.csv': `a,b\n${html},2`, 'drawing.svg': svg };
  await storeDebate(app.world.riffHome, { title: 'Hostile', lines: [{ text }], files });

  const turn = app.turn('Advocate', 1);
  await expect(turn).toContainText(/<script>window.ran = true<\/script>.*> > deep.*knotted/s);
  await expect(turn.getByRole('link', { name: 'chart' })).toHaveAttribute('target', '_blank');
  await expect(turn.getByRole('link', { name: /^(script|file|page)$/ })).toHaveCount(0);
  for (const name of Object.keys(files)) {
    await app.artifacts.getByRole('option', { name }).click();
    const shown = app.artifacts.getByRole('region', { name });
    if (name.endsWith('.svg')) await expect(shown.locator('img')).toHaveJSProperty('naturalWidth', 9);
    else await expect(shown).toContainText('<script>window.ran = true</script>');
  }
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(fetched).toEqual([]);
});

test('files show by kind, copy, and reload when they change', async ({ app, page, context }) => {
  const rows = Array.from({ length: 300 }, (_, index) => `tenant ${index + 1},"1,5"`);
  const folder = await storeDebate(app.world.riffHome, {
    title: 'Files',
    files: {
      'times.csv': `\ufeffname,seconds\r\n\r\n${rows.join('\r\n')}\r\n`,
      'huge.md': `${'A line of a **very** long log.\n'.repeat(650_000)}The last line`,
      'blob.bin': Buffer.from([0, 1, 2, 255]),
      'code.ts': 'const answer = 41;',
    },
  });
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open();
  const open = (name: string) => app.artifacts.getByRole('option', { name }).click();

  await open('times.csv');
  await expect(app.artifacts.locator('th')).toHaveText(['name', 'seconds']);
  await expect(app.artifacts.locator('tbody tr').first().locator('td')).toHaveText(['tenant 1', '1,5']);
  await app.button('Show more rows').click();
  await expect(app.artifacts.locator('tbody tr')).toHaveCount(300);
  await expect(app.button('Show more rows')).toBeHidden();

  await open('huge.md');
  await expect(app.artifacts.locator('.piece').last()).toContainText('The last line');
  await open('blob.bin');
  await expect(app.artifacts).toContainText('No preview');

  await open('code.ts');
  await expect(app.artifacts.locator('span[style*=constant]').last()).toHaveText('41');
  await writeFile(join(folder, 'files/code.ts'), 'const answer = 42;');
  await expect(app.artifacts.locator('span[style*=constant]').last()).toHaveText('42');
  await app.button('Copy the file').click();
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toBe('const answer = 42;');
});
