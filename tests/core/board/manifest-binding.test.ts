import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundProject } from '../../../src/core/board/manifest-binding.ts';
import { parseBinding } from '../../../src/core/board/parse-binding.ts';
import { scratch } from '../../support/fake-stage.ts';

test('a project’s line means the same with and without the YAML parser', async () => {
  const path = join(scratch(), 'riff.yaml');
  const piece = fc.constantFrom(
    ...'web|web|a b|1.0|-|Null| |"|\'|#| # c|\n  more|\n# c|\n|:|\t|é'.split('|'),
  );
  const outcome = async (read) => {
    try {
      return await read();
    } catch {
      return 'refused';
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 4 }), async (pieces) => {
      const source = `project: ${pieces.join('')}`;
      // What starts a line is another key's business.
      fc.pre(!/\n[^\s#]/.test(source));
      writeFileSync(path, source);
      expect(await outcome(() => boundProject(path))).toBe(
        await outcome(() => parseBinding(path, source.trimEnd())),
      );
    }),
    { seed: 8, numRuns: 600 },
  );
});
