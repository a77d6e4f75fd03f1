// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a block's place is its identity
import { createContext, memo, use, useDeferredValue, useMemo, useRef, useState } from 'react';
import ReactMarkdown from 'react-markdown';
import remend from 'remend';
import { shallow } from 'zustand/shallow';
import { limits } from '../../core/contract/limits.ts';
import { isSafeToParse } from '../../core/contract/markdown-guard.ts';
import { Boundary } from '../ui/boundary.tsx';
import { readFence, type Split, splitBlocks, splitWhole } from './blocks.ts';
import { Chips, markChips } from './chips.tsx';
import { components } from './elements.tsx';
import { Fence } from './figures.tsx';
import { parsing } from './parse.ts';
import { PlainText } from './plain-text.tsx';
import { type Definitions, declare, referenceHandlers, usedIn } from './references.ts';
import './markdown.css';

const GROUP_BLOCKS = 24;
/** Enough for any ordinary reply to have its full height at once, which keeping the reader's place needs. */
const EAGER_GROUPS = 10;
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

const Defined = createContext<Definitions>(new Map());

const Parsed = memo(
  ({ text, unfinished, used }: { text: string; unfinished?: boolean; used: Definitions }) => {
    const labels = use(Chips)?.labels;
    if (!isSafeToParse(text)) return plain(text);
    const { preamble, plugin } = declare(used);
    return (
      <Boundary fallback={() => plain(text)}>
        <ReactMarkdown
          components={components}
          remarkRehypeOptions={{ handlers: referenceHandlers }}
          remarkPlugins={[[parsing, { unfinished }], plugin]}
          rehypePlugins={labels && [[markChips, labels]]}
        >
          {preamble + (unfinished ? remend(text, repairs) : text)}
        </ReactMarkdown>
      </Boundary>
    );
  },
  (a, b) => a.text === b.text && a.unfinished === b.unfinished && shallow(a.used, b.used),
);

/** A new definition has only the blocks that use it parsed again. */
const Prose = (props: { text: string; unfinished?: boolean }) => (
  <Parsed {...props} used={usedIn(props.text, use(Defined))} />
);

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

/**
 * Groups spare React and the browser a walk over every block for each delta. Unless it begins `eager`, one is plain
 * until it is parsed, and is laid out only near the screen.
 */
const Group = memo(
  ({ blocks, eager, live }: { blocks: string[]; eager: boolean; live: boolean }) => {
    const [lazy] = useState(!eager);
    return (
      <div className={['blocks', lazy && 'lazy', live && 'live'].filter(Boolean).join(' ')}>
        {useDeferredValue(true, eager)
          ? blocks.map((text, index) => (
              <Block key={index} text={text} live={live && index === blocks.length - 1} />
            ))
          : plain(blocks.join(''))}
      </div>
    );
  },
  (a, b) => a.live === b.live && shallow(a.blocks, b.blocks),
);

function Blocks({ text, live }: { text: string; live: boolean }) {
  const last = useRef<Split>(undefined);
  const { blocks, definitions } = useMemo(() => {
    last.current = (live ? splitBlocks : splitWhole)(text, last.current);
    return last.current;
  }, [text, live]);
  const groups = Math.ceil(blocks.length / GROUP_BLOCKS);
  return (
    <Defined value={definitions}>
      {Array.from({ length: groups }, (_, index) => {
        const isLive = live && index === groups - 1;
        return (
          <Group
            key={index}
            blocks={blocks.slice(index * GROUP_BLOCKS, (index + 1) * GROUP_BLOCKS)}
            eager={isLive || (index < EAGER_GROUPS && text.length <= EAGER_CHARS)}
            live={isLive}
          />
        );
      })}
    </Defined>
  );
}

/** `live` says that more text is coming: open marks are closed for now, and a caret shows. */
export const Markdown = memo(({ text, live = false }: { text: string; live?: boolean }) => (
  <div className="prose" data-live={live || undefined}>
    {text.length > limits.markdown.chars ? plain(text) : <Blocks text={text} live={live} />}
  </div>
));
