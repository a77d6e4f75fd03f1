// Numbered words in a reply, by which one piece of text is timed from the CLI's output to the screen.
import { readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import type { CliRuntime } from '../../src/core/contract/runtime.ts';
import type { World } from '../../tests/support/cli-world.ts';

/** When each marker was seen, in milliseconds since the epoch. */
export type Sightings = Map<string, number>;

const MARKER = /zq\d+z/g;

/** Marks the end of each sentence, table row and line of code. */
export function createMarker(): (text: string) => string {
  let count = 0;
  return (text) => text.replace(/(?=\.(?: |$))|(?<=\d ms)|(?<=\}\);)/gm, () => ` zq${count++}z`);
}

/** Puts tap.js in front of a CLI. The function returned gives the time at which the CLI printed each marker. */
export async function tapCli(world: World, runtime: CliRuntime): Promise<() => Promise<Sightings>> {
  const [command, log] = [join(world.bin, runtime), join(world.root, `${runtime}.log`)];
  const tap = [
    process.execPath,
    fileURLToPath(new URL('tap.js', import.meta.url)),
    log,
    await readlink(command),
  ];
  const quoted = tap.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  await rm(command);
  await writeFile(command, `#!/bin/sh\nexec ${quoted.join(' ')} "$@"\n`, { mode: 0o755 });

  return async () => {
    const printed: Sightings = new Map();
    let tail = '';
    for (const record of (await readFile(log, 'utf8')).trim().split('\n')) {
      const { at, line } = JSON.parse(record);
      if (!line.includes('"delta"')) continue;
      const { event, params } = JSON.parse(line);
      // A marker may be split between two deltas.
      tail = tail.slice(-16) + (event?.delta?.text ?? params?.delta ?? '');
      for (const marker of tail.match(MARKER) ?? []) if (!printed.has(marker)) printed.set(marker, at);
    }
    return printed;
  };
}

/** The function returned gives the time at which the first frame that held each marker had been painted. */
export async function watchScreen(page: Page): Promise<() => Promise<Sightings>> {
  const shown = await page.evaluateHandle((pattern) => {
    const times = new Map<string, number>();
    let changed = '';
    new MutationObserver((records) => {
      for (const { type, target, addedNodes } of records) {
        for (const node of type === 'characterData' ? [target] : addedNodes)
          changed += ` ${node.textContent}`;
      }
    }).observe(document.querySelector('main') as Element, {
      subtree: true,
      childList: true,
      characterData: true,
    });

    // A message posted from an animation frame is handled after that frame's paint.
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = ({ data }) => {
      const now = performance.timeOrigin + performance.now();
      for (const marker of data.match(pattern) ?? []) if (!times.has(marker)) times.set(marker, now);
    };
    // Resize observers run after every animation callback, so this sees all that the frame will paint.
    const probe = document.body.appendChild(document.createElement('div'));
    probe.style.cssText = 'position:fixed;height:1px;visibility:hidden';
    new ResizeObserver(() => {
      afterPaint.port2.postMessage(changed);
      changed = '';
    }).observe(probe);
    probe.animate({ width: ['0px', '1000px'] }, { duration: 1000, iterations: Number.POSITIVE_INFINITY });
    return times;
  }, MARKER);
  return async () => new Map(await shown.evaluate((times) => [...times]));
}

/** Throws if a marker never reached the screen. */
export const delays = (printed: Sightings, shown: Sightings) =>
  [...printed].map(([marker, at]) => {
    const shownAt = shown.get(marker);
    if (shownAt === undefined) throw new Error(`${marker} was printed but never shown.`);
    return shownAt - at;
  });
