// @vitest-environment happy-dom
import { act } from 'react';
import { createRoot } from 'react-dom/client';
import { expect, test, vi } from 'vitest';
import { useChat } from '../../../src/renderer/features/chat/store.ts';
import { useLiveTurn } from '../../../src/renderer/features/chat/use-live-turn.ts';

vi.mock('../../../src/renderer/connection/index.ts', () => ({}));
vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);

test('a turn out of sight renders in steps, and is whole again once it is seen or ends', () => {
  let report;
  vi.stubGlobal(
    'IntersectionObserver',
    class {
      constructor(listener) {
        report = (isIntersecting) => act(() => listener([{ isIntersecting }]));
      }
      observe() {}
      disconnect() {}
    },
  );
  const page = document.createElement('div');
  const element = { current: page };
  const Text = vi.fn(() => useLiveTurn(0, element)?.text);
  let turn = { id: 'a', text: '' };
  function change(changed) {
    turn = { ...turn, ...changed };
    act(() => useChat.setState({ live: [turn] }));
  }
  function rendersFor(deltas) {
    Text.mockClear();
    for (let delta = 0; delta < deltas; delta++) change({ text: `${turn.text}word` });
    return Text.mock.calls.length;
  }
  change({});
  act(() => createRoot(page).render(<Text />));
  expect(rendersFor(10)).toBe(10);

  report(false);
  expect(rendersFor(200)).toBe(3);
  report(true);
  expect(page.textContent).toBe(turn.text);

  report(false);
  rendersFor(1);
  change({ done: true });
  expect(page.textContent).toBe(turn.text);
});
