// @vitest-environment happy-dom
import { act } from 'react';
import { createRoot } from 'react-dom/client';
import { beforeEach, expect, test, vi } from 'vitest';
import { Markdown } from '../../../src/renderer/markdown/markdown.tsx';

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

test('HTML, definitions and footnotes stay as text', () => {
  show('<b>a</b> Vec<T>\n\n[1]: https://example.com\n\n[^n]: A note');
  expect(page.querySelector('b')).toBeNull();
  expect(page.textContent).toBe('<b>a</b> Vec<T>[1]: https://example.com[^n]: A note');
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
