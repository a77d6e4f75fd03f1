import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimedDiffRows } from '../../src/renderer/ui/diff-rows.ts';

const diff =
  'diff --git a/x b/x\nindex 1..2 100644\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n same\n-a\n+b\n\\ No newline at end of file\n';

test('a diff is read as one, with either line ending', () => {
  expect(claimedDiffRows(diff)).toMatchObject({ isValid: true, rows: { 0: { type: 'file', name: 'x' } } });
  expect(claimedDiffRows(diff.replaceAll('\n', '\r\n'))).toEqual(claimedDiffRows(diff));
});

test('no line of text that claims to be a diff goes unshown', () => {
  const noise = fc.constantFrom(...diff.split('\n'), '@@', '@@ -0,0 +1 @@', 'Binary files a and b differ');
  const content = fc.constantFrom('+x!', '-x!', ' x!', 'x!');
  fc.assert(
    fc.property(fc.array(fc.oneof(noise, content), { maxLength: 20 }), fc.boolean(), (lines, afterDiff) => {
      const { rows } = claimedDiffRows((afterDiff ? diff : '') + lines.join('\n'));
      const shown = rows.flatMap((row) => (row.type === 'file' ? [] : row.text));
      const isContent = (line: string) => line.endsWith('!');
      expect(shown.filter(isContent)).toEqual(lines.filter(isContent));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
