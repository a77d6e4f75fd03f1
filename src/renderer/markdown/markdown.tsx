// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a block's place is its identity
import { memo, use, useDeferredValue, useMemo, useRef } from 'react';
import ReactMarkdown from 'react-markdown';
import remend from 'remend';
import { shallow } from 'zustand/shallow';
import { limits } from '../../core/contract/limits.ts';
import { isSafeToParse } from '../../core/contract/markdown-guard.ts';
import { Boundary } from '../ui/boundary.tsx';
import { readFence, type Split, splitBlocks } from './blocks.ts';
import { Chips, markChips } from './chips.tsx';
import { markdownOptions } from './elements.tsx';
import { Fence } from './figures.tsx';
import { PlainText } from './plain-text.tsx';
import './markdown.css';

const GROUP_BLOCKS = 48;
/** Enough for any ordinary reply to have its full height at once, which keeping the reader's place needs. */
const EAGER_GROUPS = 5;
const EAGER_CHARS = 24_000;
/** A live block longer than this is parsed again only after each further step, and its end is plain until then. */
const LIVE_CHARS = 4096;
const LIVE_STEP = 1024;

const repairs = { linkMode: 'text-only', katex: false, htmlTags: false, singleTilde: false } as const;

const plain = (text: string) => (
  <div>
    <PlainText text={text.trimEnd()} />
  </div>
);

const Prose = memo(({ text, unfinished }: { text: string; unfinished?: boolean }) => {
  const labels = use(Chips)?.labels;
  if (!isSafeToParse(text)) return plain(text);
  return (
    <Boundary fallback={() => plain(text)}>
      <ReactMarkdown {...markdownOptions} rehypePlugins={labels && [[markChips, labels]]}>
        {unfinished ? remend(text, repairs) : text}
      </ReactMarkdown>
    </Boundary>
  );
});

const Block = memo(({ text, live }: { text: string; live: boolean }) => {
  const fence = readFence(text);
  if (fence) return <Fence {...fence} live={live} />;
  if (!live || text.length <= LIVE_CHARS) return <Prose text={text} unfinished={live} />;
  const parsed = text.lastIndexOf('\n', text.length - (text.length % LIVE_STEP) - 1) + 1;
  return (
    <>
      <Prose text={text.slice(0, parsed)} />
      {plain(text.slice(parsed))}
    </>
  );
});

/** Groups spare React a walk over every block for each delta. Unless `eager`, one is plain until it is parsed. */
const Group = memo(
  ({ blocks, eager, live }: { blocks: string[]; eager: boolean; live: boolean }) =>
    useDeferredValue(true, eager)
      ? blocks.map((text, index) => (
          <Block key={index} text={text} live={live && index === blocks.length - 1} />
        ))
      : plain(blocks.join('')),
  (a, b) => a.live === b.live && shallow(a.blocks, b.blocks),
);

function Blocks({ text, live }: { text: string; live: boolean }) {
  const last = useRef<Split>(undefined);
  const { blocks } = useMemo(() => {
    last.current = splitBlocks(text, last.current);
    return last.current;
  }, [text]);
  const groups = Math.ceil(blocks.length / GROUP_BLOCKS);
  return Array.from({ length: groups }, (_, index) => (
    <Group
      key={index}
      blocks={blocks.slice(index * GROUP_BLOCKS, (index + 1) * GROUP_BLOCKS)}
      eager={index < EAGER_GROUPS && text.length <= EAGER_CHARS}
      live={live && index === groups - 1}
    />
  ));
}

/** `live` says that more text is coming: open marks are closed for now, and a caret shows. */
export const Markdown = memo(({ text, live = false }: { text: string; live?: boolean }) => (
  <div className="prose" data-live={live || undefined}>
    {text.length > limits.markdown.chars ? plain(text) : <Blocks text={text} live={live} />}
  </div>
));
