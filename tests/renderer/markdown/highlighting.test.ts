import fc from 'fast-check';
import typescript from 'shiki/langs/typescript.mjs';
import { expect, test, vi } from 'vitest';

let listener;
vi.stubGlobal('addEventListener', (_, added) => {
  listener = added;
});
await import('../../../src/renderer/markdown/highlight-worker.ts');

function ask(code, from, grammars?) {
  const postMessage = vi.fn();
  listener({ data: { code, from, grammars, language: 'typescript' }, ports: [{ postMessage }] });
  return postMessage.mock.calls[0][0];
}

test('code that is coloured as it grows ends as it does when coloured whole', () => {
  ask('', 0, typescript);
  const pieces = fc.constantFrom('\n', '\n', '\r\n', '/*', '*/', '`', 'let a', ' = 1;');
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 1, maxLength: 20, size: 'max' }), (deltas) => {
      let [code, lines] = ['', []];
      for (const delta of deltas) {
        const from = code.lastIndexOf('\n') + 1;
        code += delta;
        lines = [...lines.slice(0, -1), ...ask(code, from)];
      }
      expect(lines).toEqual(ask(code, 0));
      expect(lines.map((line) => line.map(({ content }) => content).join(''))).toEqual(code.split(/\r?\n/));
    }),
    { seed: 20_270_102, numRuns: 60 },
  );
});

test('a comment goes on across lines, even where the place in it was forgotten', () => {
  const [[opening]] = ask('/* One', 0);
  expect(ask('/* Never seen\nlet a', 14)).toEqual([[{ content: 'let a', color: opening.color }]]);
});
