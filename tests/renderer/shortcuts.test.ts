import { expect, test } from 'vitest';
import { commands, formatShortcut, matchesShortcut } from '../../src/core/contract/commands.ts';

const press = (keys) => ({ ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...keys });

test('Mod is ⌘ on a Mac and Ctrl elsewhere, with no other modifier held', () => {
  expect(matchesShortcut('Mod+J', press({ key: 'j', metaKey: true }), true)).toBe(true);
  expect(matchesShortcut('Mod+J', press({ key: 'j', ctrlKey: true }), true)).toBe(false);
  expect(matchesShortcut('Mod+J', press({ key: 'j', ctrlKey: true }), false)).toBe(true);
  expect(matchesShortcut('Mod+J', press({ key: 'J', ctrlKey: true, shiftKey: true }), false)).toBe(false);
  expect([true, false].map((isMac) => formatShortcut('Mod+Shift+O', isMac))).toEqual(['⌘⇧O', 'Ctrl+Shift+O']);
  expect([true, false].map((isMac) => formatShortcut('Mod+Enter', isMac))).toEqual(['⌘↵', 'Ctrl+Enter']);
});

test('no two commands share a shortcut, and none takes a key that browsers keep', () => {
  const shortcuts = Object.values(commands).flatMap(({ shortcut }) => shortcut ?? []);
  expect(new Set(shortcuts).size).toBe(shortcuts.length);
  expect(shortcuts.filter((shortcut) => /^Mod\+(Shift\+)?[NTWQ]$/.test(shortcut))).toEqual([]);
});
