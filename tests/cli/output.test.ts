import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRole } from '../../src/cli/commands/debate/arguments.ts';
import { marginWriter } from '../../src/cli/output/margin.ts';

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
