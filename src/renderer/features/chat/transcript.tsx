import { memo, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { Note } from '../../ui/notes.tsx';
import { VerdictCard } from '../verdict/verdict-card.tsx';
import { Ending } from './ending.tsx';
import { Feed } from './feed.tsx';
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
  const { entries, problems, partial } = debate;
  const liveIDs = useChat(useShallow(({ live }) => live.map(({ id }) => id)));
  const liveRounds = useChat(useShallow(({ live }) => live.map(({ round }) => round)));
  const judgedThrough = debate.judge.verdict?.throughTurn;
  const rows = useMemo(() => {
    const live = liveIDs.map((id, index) => ({ id, round: liveRounds[index] ?? 0 }));
    const all = buildRows(entries, live, problems, judgedThrough);
    return partial ? all.filter(({ type }) => type !== 'question') : all;
  }, [entries, liveIDs, liveRounds, problems, judgedThrough, partial]);
  const scrolling = useChatScroll(debate.id, rows, partial);
  const { flashed, clearMarks } = useJumps(debate, rows, scrolling);

  return (
    <Feed
      label="Transcript"
      rows={rows}
      scrolling={scrolling}
      flashed={flashed}
      overlay={<FindBar debate={debate} onClear={clearMarks} />}
    >
      {(row) => <RowContent row={row} debate={debate} />}
    </Feed>
  );
}
