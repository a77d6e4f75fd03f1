// From a CLI printing text to that text being painted, against a bare page that appends it from a WebSocket.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { WebSocketServer } from 'ws';
import { mainRuntimes } from '../src/core/contract/runtime.ts';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, percentile } from './support/benchmark.ts';
import { createMarker, delays, type Sightings, tapCli, watchScreen } from './support/markers.ts';
import { inWorld, requireTurns, rolesOn, untilEnded } from './support/riff.ts';
import { FRAME_MS, inBrowser, inWindow } from './support/window.ts';
import type { Writer } from './support/writer.ts';

const TARGET_FRAMES = 3;
const ROUNDS = 4;
/** About 250 tokens a second, which is a fast model. */
const pace = { chunks: 100, delayMs: 20 };

async function inRiff(world: World, writer: Writer): Promise<number[]> {
  const mark = createMarker();
  world.model.setScript(() => ({ text: mark(writer.reply()), ...pace }));
  const taps = await Promise.all(mainRuntimes.map((runtime) => tapCli(world, runtime)));
  return inWindow(world, async (page, api) => {
    const debate = {
      title: 'Frames',
      prompt: writer.question(),
      rounds: ROUNDS,
      verdict: false,
      roles: rolesOn([...mainRuntimes]),
    };
    const { id } = await api.debates.create({ debate, start: false });
    await page.getByRole('navigation').getByText(debate.title).click();
    await page.getByRole('main').getByText(debate.title).first().waitFor();

    const shown = await watchScreen(page);
    await api.debates.run({ id });
    // Not by watching the page: Playwright's polling would compete with it.
    await untilEnded(api);
    await page
      .getByRole('main')
      .getByText(/^Finished/)
      .first()
      .waitFor();
    requireTurns(world, ROUNDS * mainRuntimes.length);
    const printed = await Promise.all(taps.map((read) => read()));
    return delays(new Map(printed.flatMap((times) => [...times])), await shown());
  });
}

async function inBarePage(page: Page): Promise<number[]> {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const connected = once(server, 'connection');
  await page.setContent(`<main></main><script>
    new WebSocket('ws://127.0.0.1:${(server.address() as AddressInfo).port}').onmessage =
      ({ data }) => document.querySelector('main').append(data);
  </script>`);
  const [socket] = await connected;
  const shown = await watchScreen(page);
  const sent: Sightings = new Map();
  const mark = createMarker();
  for (let piece = 0; piece < 200; piece++) {
    const text = mark('.');
    sent.set(text.slice(1, -1), performance.timeOrigin + performance.now());
    socket.send(text);
    await sleep(pace.delayMs);
  }
  socket.close();
  server.close();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return delays(sent, await shown());
}

const inFrames = (samples: number[]) =>
  `median ${(median(samples) / FRAME_MS).toFixed(1)}, p95 ${(percentile(samples, 95) / FRAME_MS).toFixed(1)} frames`;

export const frames: Benchmark = async function* (writer) {
  const bare = await inBrowser(async (newPage) => inBarePage(await newPage()));
  const riff = await inWorld(writer, (world) => inRiff(world, writer));
  yield {
    label: 'print to paint',
    riff: inFrames(riff),
    baseline: `bare page: ${inFrames(bare)}`,
    target: { text: `p95 within ${TARGET_FRAMES}`, met: percentile(riff, 95) <= TARGET_FRAMES * FRAME_MS },
  };
};
