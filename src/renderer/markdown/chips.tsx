// Lets the owner of a text swap certain words in it, such as checked citations, for elements of its own.
import type { Element, ElementContent, Root } from 'hast';
import { createContext, type ReactNode, use } from 'react';
import { SKIP, visit } from 'unist-util-visit';
import { escapeRegExp } from '../ui/words.ts';

export const Chips = createContext<{ labels: string[]; render(label: string): ReactNode } | undefined>(
  undefined,
);

export const Chip = ({ children }: { children?: ReactNode }) => use(Chips)?.render(String(children));

const chipOf = (value: string): Element => ({
  type: 'element',
  tagName: 'cite',
  properties: {},
  children: [{ type: 'text', value }],
});

/** A rehype plugin. Markdown cannot make a `cite` element, so every one is ours. */
export const markChips = (labels: string[]) => (tree: Root) => {
  const anyLabel = labels
    .toSorted((a, b) => b.length - a.length)
    .map(escapeRegExp)
    .join('|');
  const inText = new RegExp(`(?<![\\w./-])(${anyLabel})(?![\\w/]|:\\d)`);
  visit(tree, (node, index, parent) => {
    if (index === undefined || !parent) return;
    if (node.type === 'element' && ['a', 'pre', 'code'].includes(node.tagName)) {
      const [only] = node.children;
      if (node.tagName === 'code' && only?.type === 'text' && labels.includes(only.value))
        parent.children[index] = chipOf(only.value);
      return SKIP;
    }
    if (node.type !== 'text') return;
    const pieces = node.value
      .split(inText)
      .map((value, at): ElementContent => (at % 2 ? chipOf(value) : { type: 'text', value }));
    parent.children.splice(index, 1, ...pieces);
    return [SKIP, index + pieces.length];
  });
};
