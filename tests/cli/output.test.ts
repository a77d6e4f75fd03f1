import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parseRole } from '../../src/cli/commands/debate/arguments.ts';
import { marginWriter } from '../../src/cli/output/margin.ts';
import { textPrinter } from '../../src/cli/output/run-printers.ts';
import { applyDebateChange } from '../../src/core/contract/debate-view.ts';

function laidOut(pieces) {
  let output = '';
  const writer = marginWriter((text) => (output += text), '| ', 33);
  for (const piece of pieces) writer.write(piece);
  writer.endLine();
  return output;
}

test('text wraps at words beside the margin, and code keeps its indent', () => {
  expect(laidOut(['One bad row fails every ten', 'ant tonight.\n\n  SELECT 1'])).toBe(
    '| One bad row fails every tenant\n| tonight.\n| \n|   SELECT 1\n',
  );
});

test('however text is cut into pieces, it is laid out the same and loses no word', () => {
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '\n') }));
  const holds = (parts) => {
    expect(laidOut(parts)).toBe(laidOut([parts.join('')]));
    expect(laidOut(parts).match(/\w+/g)).toEqual(parts.join('').match(/\w+/g));
  };
  fc.assert(fc.property(pieces, holds), { seed: 3 });
});

test('a role keeps the colons in its model and anything in its prompt', () => {
  expect(parseRole('Ops lead:claude:us.model-v1:0=a=b: c\nd')).toEqual({
    name: 'Ops lead',
    runtime: 'claude',
    model: 'us.model-v1:0',
    instructions: 'a=b: c\nd',
  });
});

test('deep into a reply each delta prints at once, without a look at the whole, and the stance never does', () => {
  let printed = '';
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((text) => {
    printed += text;
    return true;
  });
  let view = { conversation: { title: 'Long', agents: [] }, judge: {}, live: [] };
  const printer = textPrinter('id', view);
  let looks = 0;
  function apply(change) {
    view = applyDebateChange(view, change);
    const watched = { get: (turn, key) => (key === 'text' && ++looks ? turn.text : turn[key]) };
    printer.change(change, { ...view, live: view.live.map((turn) => new Proxy(turn, watched)) });
  }
  const say = (text) => apply({ type: 'turn-event', turnID: 'a', event: { type: 'text', text } });
  const long = 'A line of the reply.\n'.repeat(5000);
  const end = `${'A long line. '.repeat(100)}STANCE: in it\nSTAND firm.`;
  try {
    apply({ type: 'turn-started', turn: { id: 'a', speakerName: 'Critic', round: 1, text: '', tools: [] } });
    say(`\n ${long}`);
    looks = 0;
    for (const character of `${end}\n\n**STANCE: same | No.**\n`) say(character);
  } finally {
    write.mockRestore();
  }
  expect(looks).toBe(0);
  expect(printed.endsWith(`\n${long}${end}`)).toBe(true);
});
