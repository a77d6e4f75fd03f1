import type { Locator } from '@playwright/test';
import { expect, gate, test, turnOf } from './support/app.ts';
import { storeDebate } from './support/stored-debate.ts';

const paragraphs = (label: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${label} point ${index + 1}.\n\n`).join('');

/** Where an element is once it has stopped moving. */
const restingTop = (locator: Locator) =>
  locator.evaluate(async (element) => {
    const top = () => Math.round(element.getBoundingClientRect().top);
    for (let still = 0, last = top(); ; last = top()) {
      await new Promise(requestAnimationFrame);
      still = top() === last ? still + 1 : 0;
      if (still === 10) return last;
    }
  });

test('the chat follows only at the bottom, and keeps its place across a switch', async ({ app, page }) => {
  const [first, second] = [gate(), gate()];
  app.world.model.setScript((request) =>
    turnOf(request) === 'Advocate 1'
      ? {
          text: paragraphs('Early', 60),
          hold: first.hold,
          rest: paragraphs('Late', 30),
          chunks: 20,
          delayMs: 20,
        }
      : {
          text: 'A short answer.\n\n',
          hold: second.hold,
          rest: paragraphs('Final', 60),
          chunks: 20,
          delayMs: 20,
        },
  );
  await storeDebate(app.world.riffHome, { title: 'Another', daysAgo: 1 });
  await app.open();
  await app.startDebate('A long one');
  await expect(app.transcript.getByText('Early point 60.')).toBeInViewport();
  await expect(app.button('Jump to latest')).toBeHidden();

  await app.transcript.hover();
  await page.mouse.wheel(0, -600);
  const reading = app.transcript.getByText('Early point 30.');
  await expect(app.button('Jump to latest')).toBeVisible();
  const top = await restingTop(reading);
  first.release();
  await expect(app.chats.first()).toContainText('Critic is writing');
  expect(await restingTop(reading)).toBe(top);

  await app.chats.filter({ hasText: 'Another' }).click();
  await expect(app.state).toHaveText('Not started');
  await app.chats.first().click();
  expect(await restingTop(reading)).toBe(top);

  await app.button('Jump to latest').click();
  await expect(app.transcript.getByText('A short answer.')).toBeInViewport();
  // An observer made last hears last, so it sees each frame as it will be painted.
  const hidden = await app.turn('Critic', 1).evaluateHandle((turn) => {
    const pixels: number[] = [];
    new ResizeObserver(() => pixels.push(turn.getBoundingClientRect().bottom - innerHeight)).observe(turn);
    return pixels;
  });
  second.release();
  await expect(app.transcript.getByText('Finished after 1 round')).toBeInViewport();
  expect(Math.max(...(await hidden.jsonValue()))).toBeLessThanOrEqual(0);
  await expect(app.button('Jump to latest')).toBeHidden();
});

test('10,000 turns and 1,000 files open at the end, with few of either in the page', async ({
  app,
  page,
}) => {
  const lines = Array.from({ length: 10_000 }, (_, index) => ({
    text: paragraphs(`Turn ${index + 1}`, 1 + (index % 7)),
  }));
  const files = Object.fromEntries(
    Array.from({ length: 1000 }, (_, index) => [`note-${index}.txt`, 'A note']),
  );
  await storeDebate(app.world.riffHome, { title: 'Endless', rounds: 5000, lines, files });
  await app.open();
  await expect(app.transcript.getByText('Turn 10000 point 1.')).toBeInViewport();
  await expect(app.artifacts).toContainText('1,000 files');
  expect(await app.transcript.getByRole('article').count()).toBeLessThan(20);
  expect(await app.artifacts.getByRole('option').count()).toBeLessThan(30);

  // Rows above are measured as they come into reach, which must not move what is being read.
  await app.transcript.hover();
  const reading = app.transcript.getByText('Turn 9996 point 1.');
  const top = await restingTop(reading);
  await page.mouse.wheel(0, -500);
  await expect.poll(() => restingTop(reading)).toBe(top + 500);

  await app.transcript.press('Home');
  await expect(app.main.getByRole('article', { name: 'Question' })).toBeInViewport();
  await app.transcript.press('End');
  await expect(app.transcript.getByText('Finished after 5,000 rounds')).toBeInViewport();
});

test('earlier turns arrive without moving the last ones, and what needs them waits', async ({
  app,
  page,
}) => {
  const usage = { inputTokens: 10, outputTokens: 10, costUSD: 0.01 };
  const lines = Array.from({ length: 1000 }, (_, index) => ({
    text: paragraphs(`Turn ${index + 1}`, 20 + (index % 7)),
    usage,
  }));
  await storeDebate(app.world.riffHome, { title: 'Endless', rounds: 500, lines: ['{torn', ...lines] });
  let pages = gate();
  await page.routeWebSocket(/rpc/, (socket) =>
    socket.connectToServer().onMessage(async (message) => {
      if (/"type":"(page|snapshot)","from"/.test(String(message))) await pages.hold;
      socket.send(message);
    }),
  );
  await app.open();
  const header = app.main.locator('header');
  async function whileHeld(act: () => Promise<unknown>) {
    pages = gate();
    await page.reload();
    await expect(app.transcript.getByText('Turn 1000 point 25.')).toBeInViewport();
    await expect(app.state).toHaveText('Finished after 500 rounds');
    await act();
    await expect(header).not.toContainText('$');
    pages.release();
    await expect(header).toContainText('$10.00');
  }

  const reading = app.transcript.getByText('Turn 999 point 1.');
  let top = 0;
  await whileHeld(async () => (top = await restingTop(reading)));
  expect(await restingTop(reading)).toBe(top);
  await expect(app.button('Jump to latest')).toBeHidden();

  await whileHeld(async () => {
    await app.transcript.hover();
    await page.mouse.wheel(0, -1500);
    await expect(app.button('Jump to latest')).toBeVisible();
    top = await restingTop(reading);
  });
  expect(await restingTop(reading)).toBe(top);

  await whileHeld(() => app.transcript.press('Home'));
  await expect(app.main.getByRole('article', { name: 'Question' })).toBeInViewport();
  await expect(app.transcript.getByText('line 1, could not be read')).toBeInViewport();

  await whileHeld(async () => {
    await page.keyboard.press('ControlOrMeta+f');
    await page.keyboard.type('Turn 7 point 2.');
    await expect(app.main.getByRole('search')).not.toContainText('No match');
  });
  await expect(app.main.getByRole('search')).toContainText('1 of 1');
  await expect(app.transcript.getByText('Turn 7 point 2.')).toBeInViewport();
});
