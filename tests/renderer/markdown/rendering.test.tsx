// @vitest-environment happy-dom
import { act } from 'react';
import { createRoot } from 'react-dom/client';
import { unified } from 'unified';
import { beforeEach, expect, test, vi } from 'vitest';
import { Markdown } from '../../../src/renderer/markdown/markdown.tsx';
import { parseAhead } from '../../../src/renderer/markdown/parse.ts';

const parsed = vi.hoisted((): string[] => []);
vi.mock('react-markdown', async (original) => {
  const { default: render } = await original<typeof import('react-markdown')>();
  return {
    default(props) {
      parsed.push(props.children);
      return render(props);
    },
  };
});
vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);

let page: HTMLElement;
let show: (text: string, live?: boolean) => void;
beforeEach(() => {
  page = document.createElement('div');
  const root = createRoot(page);
  show = (text, live) => act(() => root.render(<Markdown text={text} live={live} />));
  parsed.length = 0;
});

test('a delta renders only the live block, 100 kB into a reply', () => {
  const settled = `${'A settled paragraph. '.repeat(12)}\n\n`.repeat(400);
  show(`${settled}The live`, true);
  expect(page.querySelectorAll('p')).toHaveLength(401);
  const first = page.querySelector('p');

  parsed.length = 0;
  show(`${settled}The live one`, true);
  show(`${settled}The live one **grows`, true);
  expect(parsed).toEqual(['The live one', 'The live one **grows**']);

  parsed.length = 0;
  show(`${settled}The live one **grows** and ends.`);
  expect(parsed).toHaveLength(1);
  expect(page.querySelector('p')).toBe(first);
});

test('a long live table is not parsed again for each delta, yet all its text shows', () => {
  let text = `| a | b |\n| - | - |\n${'| one | two |\n'.repeat(400)}`;
  for (let row = 0; row < 50; row++) {
    text += `| row ${row} | x |\n`;
    show(text, true);
    expect(page.textContent).toContain(`row ${row}`);
  }
  expect(parsed.length).toBeLessThanOrEqual(2);
  show(text);
  expect(page.querySelectorAll('tbody tr')).toHaveLength(450);
});

test('HTML stays as text', () => {
  show('<b>a</b> Vec<T>\n\n<div>b</div>');
  expect(page.querySelector('b')).toBeNull();
  expect(page.textContent).toBe('<b>a</b> Vec<T><div>b</div>');
});

const linksShown = () =>
  [...page.querySelectorAll('a')].map((link) => [link.textContent, link.getAttribute('href')]);

test.each(['\n', '\r\n'])(
  'references and footnotes reach across blocks, and hide nothing (%j)',
  (newline) => {
    const lines = [
      'See [the docs][Big  Book], [1] and [x][bad].[^n] Not [2], [^m] or `[1]`.',
      '```\n[2]: https://code.test\n```',
      '[big book]: <https://a.test> "A title"\n[1]: https://b.test\n[bad]: javascript:x',
      '[^n]: A **note**',
    ];
    show(lines.join('\n\n').replaceAll('\n', newline));
    expect(page.querySelector('p')?.textContent).toBe(
      'See the docs, 1 and [x][bad].[n] Not [2], [^m] or [1].',
    );
    expect(page.querySelector('sup')?.textContent).toBe('[n]');
    expect(linksShown()).toEqual([
      ['the docs', 'https://a.test'],
      ['1', 'https://b.test'],
      ['https://a.test', 'https://a.test'],
      ['https://b.test', 'https://b.test'],
    ]);
    expect([...page.querySelectorAll('.footnote')].map((note) => note.textContent)).toEqual([
      '[big book]https://a.test A title',
      '[1]https://b.test',
      '[bad]javascript:x',
      '[n]A note',
    ]);
    expect(page.querySelector('[id], hr')).toBeNull();
  },
);

test('prose after a label is no definition, and an address loses its escapes', () => {
  show(
    'It times out [1], see args[1] and [2].\n\n[1]: Smith et al., 2020\n\n[2]: https://a.test/a\\_b?x=1&amp;y=2',
  );
  expect(page.querySelector('p')?.textContent).toBe('It times out [1], see args[1] and 2.');
  expect(page.textContent).toContain('[1]: Smith et al., 2020');
  expect(linksShown()[0]).toEqual(['2', 'https://a.test/a_b?x=1&y=2']);
});

test('a definition has only the blocks that use it parsed again, and without its address', () => {
  const text = 'One [a].\n\nTwo [b].\n\n[a]: https://a.test';
  show(text, true);
  parsed.length = 0;
  show(`${text}/whole\n`, true);
  expect(parsed.filter((block) => /One|Two/.test(block))).toEqual([expect.stringMatching(/#.*One/s)]);
  expect(linksShown()[0]).toEqual(['a', 'https://a.test/whole']);

  show('One [a].\n\nTwo [b].\n\n[a]: https://other.test');
  expect(linksShown()[0]).toEqual(['a', 'https://other.test']);
});

test('text that was parsed ahead shows without parsing', () => {
  const text = '## Ahead\n\n- of\n- need\n\nIt is.';
  vi.useFakeTimers();
  parseAhead(text);
  vi.runAllTimers();
  vi.useRealTimers();
  const parse = vi.spyOn(Object.getPrototypeOf(unified), 'parse');
  show(text);
  // The renderer asks once for each of the three blocks, and the parser behind it is not called.
  expect(parse).toHaveBeenCalledTimes(3);
  show(`${text} New.`);
  expect(parse).toHaveBeenCalledTimes(5);
  parse.mockRestore();
});

test('only web and mail addresses become links, and an image is one too', () => {
  show(
    '[a](https://a.test) [b](mailto:b@b.test) [c](JaVaScript:x) [d](//d.test) [e](e.md) ![f](http://f.test/f.png)',
  );
  const links = [...page.querySelectorAll('a')].map((link) => link.getAttribute('href'));
  expect(links).toEqual(['https://a.test', 'mailto:b@b.test', 'http://f.test/f.png']);
  expect(page.querySelector('img')).toBeNull();
});

test.each([
  ['deep quotes', `${'>'.repeat(10_000)} a`],
  ['deep lists', `${'- '.repeat(5000)}a`],
  ['knotted emphasis', `${'*a **a '.repeat(4000)}a`],
  ['an endless address', `http://a.test/${'.'.repeat(30_000)}a`],
  ['open brackets', '['.repeat(30_000)],
  ['a table of mostly missing cells', `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}${'\nb'.repeat(2000)}`],
  ['a huge reply', `${'**a**\n\n'.repeat(200_000)}a`],
])('%s shows whole as plain text, unparsed', (_, text) => {
  show(text);
  expect(parsed).toEqual([]);
  expect(page.textContent === text).toBe(true);
});
