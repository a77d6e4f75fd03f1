import { ArrowDown } from 'lucide-react';
import { memo, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { Button } from '../../ui/button.tsx';
import { Note } from '../../ui/notes.tsx';
import { VerdictCard } from '../verdict/verdict-card.tsx';
import { Ending } from './ending.tsx';
import { FindBar } from './find-bar.tsx';
import { Question } from './question.tsx';
import { buildRows, type Row } from './rows.ts';
import { type Debate, useChat } from './store.ts';
import { Turn } from './turn.tsx';
import { useChatScroll } from './use-chat-scroll.ts';
import { useJumps } from './use-jumps.ts';

const RowContent = memo(({ row, debate }: { row: Row; debate: Debate }) => {
  switch (row.type) {
    case 'question':
      return <Question debate={debate} />;
    case 'turn':
      return (
        <>
          {row.opens && <h2 className="divider">Round {row.opens}</h2>}
          <Turn debate={debate} index={row.index} />
        </>
      );
    case 'problem': {
      const { file, line, message } = row.problem;
      return (
        <Note warning>
          <b>
            {file}
            {line !== undefined && `, line ${line},`} could not be read
          </b>{' '}
          and is kept as it is: {message}
        </Note>
      );
    }
    case 'verdict':
      return debate.judge.verdict && <VerdictCard debate={debate} verdict={debate.judge.verdict} />;
    case 'end':
      return <Ending debate={debate} />;
  }
});

export function Transcript({ debate }: { debate: Debate }) {
  const { entries, problems } = debate;
  const liveRounds = useChat(useShallow(({ live }) => live.map(({ round }) => round)));
  const judgedThrough = debate.judge.verdict?.throughTurn;
  const rows = useMemo(
    () => buildRows(entries, liveRounds, problems, judgedThrough),
    [entries, liveRounds, problems, judgedThrough],
  );
  const scrolling = useChatScroll(debate.id, rows);
  const { scroller, list, following, follow, handlers } = scrolling;
  const { flashed, clearMarks } = useJumps(debate, rows, scrolling);

  function jumpToLatest() {
    follow(true);
    scroller.current?.focus({ preventScroll: true });
  }

  return (
    <div className="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section ref={scroller} aria-label="Transcript" tabIndex={0} {...handlers}>
        <div className="virtual-space column" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            <div
              key={key}
              ref={list.measureElement}
              className="chat-row"
              data-index={index}
              data-flashed={index === flashed || undefined}
              style={{ top: start }}
            >
              <RowContent row={rows[index] as Row} debate={debate} />
            </div>
          ))}
        </div>
      </section>
      <FindBar debate={debate} onClear={clearMarks} />
      {!following && (
        <Button className="jump" icon={ArrowDown} onClick={jumpToLatest}>
          Jump to latest
        </Button>
      )}
    </div>
  );
}
