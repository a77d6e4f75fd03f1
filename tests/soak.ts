// `npm run soak [KILLS] [SEED]`: kills a debate on the real CLIs at random moments, and checks that nothing is lost.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { fillsTurn } from '../src/core/contract/entry.ts';
import { createWorld } from './support/cli-world.ts';
import { cueOf, processesOf, runRiff, showDebate, startRiff } from './support/riff-cli.ts';

const kills = Number(process.argv[2] ?? 200);
const seed = Number(process.argv[3] ?? Date.now() % 1e9);
const names = ['A', 'B', 'C'];
const replyOf = (name, round) => `[${name}${round}] ${'日本語 words 🎸 '.repeat(12)}end`;
const turnAt = (index) => [names[index % names.length], Math.floor(index / names.length) + 1];

const world = await createWorld({
  script(request) {
    const { name, round } = cueOf(request);
    // Every tenth round is slow, so that kills also land more than a second into a reply.
    return { text: replyOf(name, round), chunks: 20, delayMs: round % 10 === 0 ? 70 : 10 };
  },
});

function checkStored(entries, events, printedASecondEarlier) {
  for (const { entry } of events.filter(({ type }) => type === 'entry')) {
    assert.deepEqual(
      entries.find(({ id }) => id === entry.id),
      entry,
      'a printed entry is on disk',
    );
  }
  const whole = entries.filter(fillsTurn);
  assert.deepEqual(
    whole.map(({ text }) => text),
    whole.map((_, index) => replyOf(...turnAt(index))),
    'no turn is lost or repeated',
  );
  const inFlight = events.slice(
    events.findLastIndex(({ type }) => type === 'entry') + 1,
    printedASecondEarlier,
  );
  const text = inFlight
    .map((event) => event.text ?? '')
    .join('')
    .trim();
  if (text)
    assert.ok(
      entries.some((entry) => entry.speakerID === inFlight.at(-1).speakerID && entry.text.startsWith(text)),
      'the turn in flight is back',
    );
  return whole.length;
}

function checkRequests() {
  for (const request of world.model.requests.splice(0)) {
    const { name, round } = cueOf(request);
    const heard = [...request.history.join().matchAll(/round="\d+">\n\[(\w+)\]/g)].map(([, turn]) => turn);
    const before = Array.from({ length: (round - 1) * names.length + names.indexOf(name) }, (_, i) =>
      turnAt(i).join(''),
    );
    assert.deepEqual(
      heard,
      before.filter((turn) => !turn.startsWith(name)),
      `${name}${round} heard each turn once`,
    );
  }
}

/** A CLI that was only just spawned has no watcher yet, and no prompt. It exits when it finds its input closed. */
async function checkProcesses() {
  for (let waited = 0; waited < 3000 && processesOf(world).length > 0; waited += 50) await sleep(50);
  assert.deepEqual(processesOf(world), [], 'no process is left');
}

try {
  const roles = ['A:claude', 'B:codex', 'C:claude'].flatMap((role) => ['--role', role]);
  const id = (
    await runRiff(world, ['debate', 'new', 'Soak?', ...roles, '--rounds', '9999', '--no-start'])
  ).stdout.trim();
  let turns = 0;
  let cutShort = 0;
  for (const [index, delay] of fc
    .sample(fc.noBias(fc.integer({ min: 0, max: 3000 })), { seed, numRuns: kills })
    .entries()) {
    const run = startRiff(world, ['debate', 'run', id, '--json', '--no-verdict']);
    await sleep(Math.max(0, delay - 1000));
    const printedASecondEarlier = delay > 1000 ? run.events().length : 0;
    await sleep(Math.min(delay, 1000));
    run.child.kill('SIGKILL');
    const { code, stderr, events } = await run.ended;
    assert.equal(code, null, `the run was still going: ${stderr}`);
    const { entries } = await showDebate(world, id);
    turns = checkStored(entries, events(), printedASecondEarlier);
    cutShort = entries.length - turns;
    checkRequests();
    if (process.platform === 'linux') await checkProcesses();
    if (index % 20 === 19) console.error(`${index + 1} kills, ${turns} turns`);
  }
  assert.ok(turns > 0, 'the debate got somewhere');
  console.log(`${kills} kills, ${turns} whole turns, ${cutShort} cut short, nothing lost (seed ${seed})`);
} catch (error) {
  console.error(`Failed with seed ${seed}`);
  throw error;
} finally {
  await world.close();
}
