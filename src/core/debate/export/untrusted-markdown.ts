// Markdown from an agent or a user, as a tree that loads nothing, runs nothing and refers to nothing outside itself.
import type { Definition, Nodes, PhrasingContent, Root, RootContent, Text } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { limits } from '../../contract/limits.ts';
import { isSafeToParse } from '../../contract/markdown-guard.ts';

// A single dollar is far more often a price than maths.
export const markdown = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false, tablePipeAlign: false })
  .use(remarkMath, { singleDollarTextMath: false })
  .use(remarkStringify, { bullet: '-', resourceLink: true });

/** An export may be printed to a terminal, and these marks could reorder the text around them. */
export const withoutControls = (value: string) =>
  value.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');

export const text = (value: string): Text => ({ type: 'text', value: withoutControls(value) });

export const asCode = (value: string, lang?: string): Root => ({
  type: 'root',
  children: [{ type: 'code', lang, value: withoutControls(value).trimEnd() }],
});

const link = (url: string, children: PhrasingContent[]): PhrasingContent[] =>
  /^(https?:\/\/|mailto:)/i.test(url) ? [{ type: 'link', url, children }] : children;

const picture = (url: string, alt?: string | null) => link(url, [text(`Image: ${alt || url}`)]);

/** TeX ignores spaces. A previewer that knows no maths would read these pairs as a tag, an image or a link. */
const spaced = (tex: string) => tex.replace(/<(?=\S)|\](?=[(:[])/g, '$& ');

function definitionsIn(node: Nodes): Definition[] {
  if (node.type === 'definition') return [node];
  return 'children' in node ? node.children.flatMap(definitionsIn) : [];
}

const FLOW_PARENTS = ['root', 'blockquote', 'listItem', 'footnoteDefinition'];

/** Definitions and footnotes are resolved in place, because a file has one set of them for all its speakers. */
function defuse(node: RootContent, parent: Nodes, urls: Map<string, string>): RootContent[] {
  if ('children' in node) defuseChildren(node, urls);
  if ('value' in node) node.value = withoutControls(node.value);
  switch (node.type) {
    case 'html':
      return [
        FLOW_PARENTS.includes(parent.type)
          ? { type: 'paragraph', children: [text(node.value)] }
          : text(node.value),
      ];
    case 'link':
      return link(node.url, node.children);
    case 'linkReference':
      return link(urls.get(node.identifier) ?? '', node.children);
    case 'image':
      return picture(node.url, node.alt);
    case 'imageReference':
      return picture(urls.get(node.identifier) ?? '', node.alt);
    case 'definition':
      return [];
    case 'footnoteReference':
      return [text(`(note ${node.label})`)];
    case 'footnoteDefinition':
      return [{ type: 'paragraph', children: [text(`Note ${node.label}:`)] }, ...node.children];
    case 'heading':
      return [{ ...node, depth: node.depth <= 2 ? 5 : 6 }];
    case 'math':
    case 'inlineMath':
      return [{ type: node.type, value: spaced(node.value) }];
    case 'code':
      // A previewer would draw a diagram, and a diagram can fetch images.
      return [
        {
          type: 'code',
          value: node.value,
          lang: /^(?!mermaid)[\w+#-]+$/i.test(node.lang ?? '') ? node.lang : null,
        },
      ];
    default:
      return [node];
  }
}

function defuseChildren(parent: Extract<Nodes, { children: unknown }>, urls: Map<string, string>): void {
  Object.assign(parent, { children: parent.children.flatMap((child) => defuse(child, parent, urls)) });
}

/** Past the limits it is shown as plain text. */
export function parseUntrusted(written: string): Root {
  const source = withoutControls(written);
  if (source.length > limits.markdown.chars || !source.split(/\n[ \t]*\n/).every(isSafeToParse))
    return asCode(source);
  const tree = markdown.parse(source);
  const definitions = definitionsIn(tree).reverse();
  defuseChildren(tree, new Map(definitions.map(({ identifier, url }) => [identifier, url])));
  return tree;
}
