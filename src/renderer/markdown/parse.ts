// Parsing is most of what it costs to show a turn, so recent blocks are remembered, and can be parsed ahead of need.
import type { Root } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { type Processor, unified } from 'unified';
import { isSafeToParse } from '../../core/contract/markdown-guard.ts';
import { readFence, splitWhole } from './blocks.ts';

const REMEMBERED_BLOCKS = 300;
const REMEMBERED_CHARS = 4096;
/** Of a longer text, parsing ahead would only push out what is remembered. */
const AHEAD_CHARS = 12_000;

// A single tilde is far more often "about" or a home folder than a strike-through, and a single dollar a price.
const parser = unified()
  .data('micromarkExtensions', [{ disable: { null: ['htmlFlow', 'htmlText'] } }])
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkMath, { singleDollarTextMath: false });

const remembered = new Map<string, Root>();

/** The tree is shared, and must not be changed. */
function parseFinished(block: string): Root {
  const tree = remembered.get(block) ?? parser.parse(block);
  remembered.delete(block);
  if (block.length <= REMEMBERED_CHARS) remembered.set(block, tree);
  const [oldest = ''] = remembered.keys();
  if (remembered.size > REMEMBERED_BLOCKS) remembered.delete(oldest);
  return tree;
}

/** A remark plugin. HTML stays text. */
export function parsing(this: Processor, { unfinished }: { unfinished?: boolean }) {
  this.parser = (block) => (unfinished ? parser.parse(block) : parseFinished(block));
}

/** One block to a task, so that no frame waits for it. Returns a function that calls it off. */
export function parseAhead(text: string): () => void {
  const blocks = text.length > AHEAD_CHARS ? [] : splitWhole(text).blocks;
  const due = blocks.filter((block) => block.length <= REMEMBERED_CHARS && !remembered.has(block));
  const timer = setInterval(() => {
    const block = due.pop();
    if (block === undefined) clearInterval(timer);
    else if (!readFence(block) && isSafeToParse(block)) parseFinished(block);
  }, 8);
  return () => clearInterval(timer);
}
