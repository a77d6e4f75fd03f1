import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { isJudgePrompt, judgeAnswer } from '../support/judge-answer.ts';
import { expect, gate, signInRefused, test } from './support/app.ts';
import { check } from './support/check-screen.ts';
import { storeDebate } from './support/stored-debate.ts';

const field = (page: Page) => page.getByRole('combobox', { name: 'Search everything' });
const results = (page: Page) => page.getByRole('dialog').getByRole('option');
const chat = (page: Page, name: string) => page.getByRole('navigation').getByRole('option', { name });

async function search(page: Page, words: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(words);
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText(/result|Nothing|first/);
}

async function pick(page: Page, words: string) {
  await search(page, words);
  await page.keyboard.press('Enter');
}

async function storeChats(riffHome: string) {
  const special = { 2: 'Le café de Zürich ferme à minuit.', 41: '数据库迁移应该分批进行。' };
  const lines = Array.from({ length: 200 }, (_, index) => ({
    text:
      special[index as keyof typeof special] ?? `Point ${index + 1} on exports.\n\nIt has two paragraphs.`,
  }));
  const files = { 'plan.md': '# The plan\n\nDrain the outbox before exports.', 'zebra.md': '# Another' };
  await storeDebate(riffHome, { title: 'Queue or cron for exports', rounds: 100, lines, files, daysAgo: 3 });
  return storeDebate(riffHome, { title: 'Pricing page', rounds: 2, lines: [{ text: 'Three tiers.' }] });
}

test('a hit in any script opens its turn, far up a long chat, or its artifact', async ({ app, page }) => {
  await storeChats(app.world.riffHome);
  await app.open();

  await search(page, 'zurich CAFE');
  await expect(results(page).locator('mark')).toHaveText('café');
  await expect(results(page)).toContainText('Advocate · turn 3 · Queue or cron');
  await page.keyboard.press('Enter');
  await expect(app.turn('Advocate', 2)).toBeInViewport();

  await pick(page, '迁移');
  await expect(app.turn('Critic', 21)).toBeInViewport();

  await pick(page, 'pricing');
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Pricing page');
  await pick(page, 'outbox');
  await expect(app.artifacts.getByRole('heading', { name: 'The plan' })).toBeVisible();
  await pick(page, 'another');
  await expect(app.artifacts.getByRole('heading', { name: 'Another' })).toBeVisible();

  await search(page, 'nowhere (');
  await expect(app.sheet.getByRole('status')).toHaveText('Nothing found');
});

test('an input method keeps its keys, and only what it commits is searched', async ({ app, page }) => {
  await storeChats(app.world.riffHome);
  await app.open();
  await page.getByRole('button', { name: 'Search everything' }).click();
  await expect(field(page)).toBeFocused();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'qianyi', selectionStart: 6, selectionEnd: 6 });
  for (const key of ['ArrowDown', 'Enter', 'Escape'])
    await field(page).dispatchEvent('keydown', { key, isComposing: true });
  await expect(app.sheet.getByRole('option', { selected: true })).toContainText('New chat');
  await browser.send('Input.insertText', { text: '迁移' });
  await expect(results(page).locator('mark')).toHaveText('迁移');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Search everything' })).toBeFocused();
});

test('the palette runs the commands that apply, and passes axe', async ({ app, page }) => {
  await storeChats(app.world.riffHome);
  await app.open();
  await page.keyboard.press('ControlOrMeta+k');
  await expect(results(page).filter({ hasText: 'Start or resume' })).toContainText(/↵|Enter/);
  await expect(results(page).filter({ hasText: /^(Stop|Pause|One more round)/ })).toHaveCount(0);

  for (const [words, status] of [
    ['', /^Searches/],
    ['export', /first 50/],
    ['nowhere', /Nothing/],
  ] as const) {
    await field(page).fill(words);
    await expect(app.sheet.getByRole('status')).toHaveText(status);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().include('.palette').analyze();
      await page.screenshot({ path: test.info().outputPath(`palette-${words}-${colorScheme}.png`) });
      expect.soft(violations).toEqual([]);
    }
  }
  await page.keyboard.press('ControlOrMeta+k');
  await expect(app.sheet).toBeHidden();

  await pick(page, 'hide art');
  await expect(app.artifacts).toBeHidden();
  await pick(page, 'write a mess');
  await expect(app.main.locator('textarea')).toBeFocused();
  await pick(page, 'rename');
  await expect(app.sheet.getByLabel('Title')).toBeFocused();
});

test('a chat exports from the palette and from its menu', async ({ app, page }) => {
  await storeChats(app.world.riffHome);
  await app.open();
  async function downloaded(act: () => Promise<unknown>, ending: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    expect(download.suggestedFilename().split('.').at(-1)).toBe(ending);
    return readFile(await download.path(), 'utf8');
  }

  expect(await downloaded(() => pick(page, 'export mark'), 'md')).toMatch(/# Pricing page.*Three tiers\./s);
  await search(page, 'export as');
  await page.keyboard.press('ArrowDown');
  expect(await downloaded(() => page.keyboard.press('Enter'), 'html')).toContain('<p>Three tiers.</p>');
  await app.button('Chat actions').click();
  const json = await downloaded(() => page.getByRole('menuitem', { name: 'Export as JSON' }).click(), 'json');
  expect(JSON.stringify(JSON.parse(json))).toContain('"Three tiers."');
});

test('saving as a template replaces one of that name only when told to', async ({ app, page }) => {
  await storeChats(app.world.riffHome);
  await app.open();
  async function savedPrompt() {
    const paths = await readdir(app.world.riffHome, { recursive: true });
    const path = paths.find((path) => /templates.review.prompt\.md$/.test(path)) ?? 'no template';
    return readFile(join(app.world.riffHome, path), 'utf8');
  }
  async function saveAsReview() {
    await pick(page, 'save as');
    await app.sheet.getByLabel('Template name').fill('Review');
    await page.keyboard.press('Enter');
  }

  await saveAsReview();
  await expect(app.sheet).toBeHidden();
  await chat(page, 'Queue or cron').click();
  await saveAsReview();
  await expect(app.sheet.getByRole('alert')).toContainText('already has this name');
  await page.keyboard.press('Enter');
  await check(page, 'replace');
  expect(await savedPrompt()).toBe('Pricing page?\n');
  await app.button('Replace').click();
  await expect(app.sheet).toBeHidden();
  expect(await savedPrompt()).toBe('Queue or cron for exports?\n');
});

test('a turn taken while the window was closed is unread until it is opened', async ({ app, page }) => {
  const transcript = join(await storeChats(app.world.riffHome), 'transcript.jsonl');
  await app.open();
  await expect(app.chats).toHaveCount(2);
  await expect(chat(page, 'Unread')).toHaveCount(0);
  await chat(page, 'Queue or cron').click();

  const first = JSON.parse(await readFile(transcript, 'utf8'));
  const second = { ...first, id: 'second', turn: 2, speakerID: 'role-1', speakerName: 'Critic' };
  await appendFile(transcript, `${JSON.stringify(second)}\n`);
  await page.reload();
  await expect(chat(page, 'Unread')).toContainText('Pricing page');
  await chat(page, 'Pricing page').click();
  await chat(page, 'Queue or cron').click();
  await page.reload();
  await expect(app.chats).toHaveCount(2);
  await expect(chat(page, 'Unread')).toHaveCount(0);
});

// A headless browser has no desktop to show one on, and no one to click it.
const recordNotifications = `
  window.shown = [];
  window.Notification = class extends EventTarget {
    static permission = 'default';
    static async requestPermission() { this.permission = navigator.userActivation.isActive ? 'granted' : 'denied'; }
    constructor(title, { body }) { super(); this.text = title + ' | ' + body; shown.push(this); }
    close() {}
  };`;

test('a debate that ends or fails out of sight notifies, and a Stop does not', async ({ app, page }) => {
  const [opening, judging] = [gate(), gate()];
  const { model } = app.world;
  model.setScript(({ prompt }) =>
    isJudgePrompt(prompt)
      ? { text: judgeAnswer(prompt, { decision: 'Keep the monolith' }), hold: judging.hold }
      : { text: 'A point.', hold: opening.hold },
  );
  const shown = () => page.evaluate('shown.map(({ text }) => text)');
  await storeChats(app.world.riffHome);
  await page.addInitScript(recordNotifications);
  await app.open();
  expect(await page.evaluate('Notification.permission')).toBe('default');

  await app.startDebate('Split it?');
  await expect(chat(page, 'Split it?')).toContainText('Advocate is writing');
  await page.evaluate('document.hasFocus = () => false');
  await app.button('Stop').click();
  await expect(chat(page, 'Split it?')).toContainText('Stopped');
  await app.button('Resume').click();
  opening.release();
  await expect(chat(page, 'Split it?')).toContainText('The judge is reading');
  await app.button('Stop').click();
  await expect(chat(page, 'Split it?')).not.toContainText('The judge is reading');
  await pick(page, 'ask verdict');
  await expect(chat(page, 'Split it?')).toContainText('The judge is reading');
  expect(await shown()).toEqual([]);

  await page.evaluate('delete document.hasFocus');
  await chat(page, 'Pricing page').click();
  judging.release();
  await expect(chat(page, 'Unread')).toContainText(/Split it\?.*Verdict: Keep the monolith/);
  await page.screenshot({ path: test.info().outputPath('unread.png') });
  await expect.poll(shown).toEqual(['Split it? | Verdict: Keep the monolith']);
  await page.evaluate(`shown[0].dispatchEvent(new Event('click'))`);
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Split it?');
  await expect(chat(page, 'Unread')).toHaveCount(0);
  await search(page, 'monolith');
  await expect(results(page)).toContainText('Verdict · Split it?');
  await page.keyboard.press('Enter');
  await expect(app.transcript.getByText('Keep the monolith').first()).toBeInViewport();

  model.setScript([signInRefused]);
  await page.evaluate('document.hasFocus = () => false');
  await pick(page, 'one more round');
  await expect.poll(shown).toContain('Split it? | Paused · Sign-in needed');
});
