// Reference links and footnotes. Blocks are parsed one by one, so each is told of the definitions that it uses.
import type { Element, ElementContent } from 'hast';
import type { Definition, FootnoteDefinition, FootnoteReference, Nodes, Root } from 'mdast';
import type { Handlers } from 'mdast-util-to-hast';

/** Addresses by label. A footnote's label begins with `^`, and it has no address. */
export type Definitions = ReadonlyMap<string, string>;

const DEFINITION = /^ {0,3}\[([^[\]\\]{1,200})\]:[ \t]*(.*)/;
/** Only what can be a link. `[1]: Smith et al.` is prose, and must not take the brackets off each `[1]`. */
const ADDRESS = /^<?((?:https?:\/\/|mailto:)[^\s<>]+)>?(?:\s+["'(]|\s*$)/i;
const ESCAPE = /\\([!-/:-@[-`{-~])|(&)amp;/g;
const LABEL = /(?<=\[)[^[\]\\]{1,200}(?=\])/g;

const normalise = (label: string) => label.trim().replace(/\s+/g, ' ').toLowerCase();

export function readDefinition(line: string): [label: string, address: string] | undefined {
  const [, label = '', rest = ''] = DEFINITION.exec(line) ?? [];
  if (label.startsWith('^')) return [normalise(label), ''];
  const address = ADDRESS.exec(rest)?.[1]?.replace(ESCAPE, '$1$2');
  return label.trim() && address ? [normalise(label), address] : undefined;
}

export function usedIn(block: string, definitions: Definitions): Definitions {
  const used = new Map<string, string>();
  for (const label of (definitions.size > 0 && block.match(LABEL)?.map(normalise)) || []) {
    const address = definitions.get(label);
    if (address !== undefined) used.set(label, address);
  }
  return used;
}

const element = (tagName: string, children: ElementContent[], properties = {}): Element => ({
  type: 'element',
  tagName,
  properties,
  children,
});
const text = (value = ''): ElementContent => ({ type: 'text', value });
const footnote = (label: string, body: ElementContent[]) =>
  element('div', [element('span', [text(label)]), element('div', body)], { className: ['footnote'] });

/** Definitions show where they stand, so that an agent can hide no text in one. None makes an id or an anchor. */
export const referenceHandlers: Handlers = {
  footnoteReference: (_, { label }: FootnoteReference) => element('sup', [text(`[${label}]`)]),
  footnoteDefinition: (state, node: FootnoteDefinition) => footnote(`[${node.label}]`, state.all(node)),
  definition: (_, { label, url, title, position }: Definition) =>
    position &&
    footnote(`[${label}]`, [element('a', [text(url)], { href: url }), text(title ? ` ${title}` : '')]),
};

/**
 * `preamble` goes before a block, for the parser to know its labels. `plugin` takes it out again and supplies the
 * addresses, which are never parsed: one long address could otherwise cost its length in every block.
 */
export function declare(used: Definitions) {
  const stubs = [...used.keys()].map((label) => `[${label}]: #\n\n`).join('');
  const preamble = stubs && `${stubs}***\n\n`;
  const plugin =
    () =>
    (tree: Root): Root => {
      const isDeclared = ({ position }: Nodes) => (position?.start.offset ?? 0) < preamble.length;
      const children = tree.children.flatMap((node): Root['children'] => {
        if (!isDeclared(node)) return [node];
        if (node.type !== 'definition') return [];
        return [{ ...node, url: used.get(node.label ?? '') ?? '', position: undefined }];
      });
      return { ...tree, children };
    };
  return { preamble, plugin };
}
