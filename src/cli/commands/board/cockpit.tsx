// `riff tui`: the board, live, on a screen of its own.
import { Box, render, Text, useApp, useInput, useStdout } from 'ink';
import { useEffect, useState } from 'react';
import { followBoard } from '../../../core/board/overview.ts';
import type { BoardStore } from '../../../core/board/store.ts';
import { type BoardOverview, type Lane, laneLabels, lanes } from '../../../core/contract/board.ts';
import type { OverviewQuery } from '../../../core/contract/board-input.ts';
import { RiffError } from '../../../core/contract/errors.ts';
import { exitCodes } from '../../exit-codes.ts';
import { inertLine } from '../../output/terminal.ts';
import { type FilterFlags, groupOf } from './filters.ts';
import { laneColours, remarksOn } from './rows.ts';
import { withBoard } from './with-board.ts';

const [OWN_SCREEN, USUAL_SCREEN] = ['\x1b[?1049h\x1b[H', '\x1b[?1049l'];
/** What needs the person comes first. */
const ORDER: Lane[] = ['review', 'failed', 'working', 'claimed', 'available', 'blocked', 'done'];
const MOST_CARDS = 200;
/** The title, the totals, the agents and the keys. */
const FIXED_ROWS = 4;

/** Deals out rows a lane at a time, so that a long lane cannot push another off the screen. */
function shareRows(totals: number[], rows: number): number[] {
  const shares = totals.map(() => 0);
  for (let left = rows, round = 0; left > 0 && round < MOST_CARDS; round++)
    for (const [at, total] of totals.entries()) if (total > round && left-- > 0) shares[at] = round + 1;
  return shares;
}

function useSize() {
  const { stdout } = useStdout();
  const [, redraw] = useState({});
  useEffect(() => {
    const onResize = () => redraw({});
    stdout.on('resize', onResize);
    return () => void stdout.off('resize', onResize);
  }, [stdout]);
  return { columns: stdout.columns || 80, rows: stdout.rows || 24 };
}

function Lanes({ board, rows, isMixed }: { board: BoardOverview; rows: number; isMixed: boolean }) {
  const filled = ORDER.filter((lane) => board.lanes[lane].total > 0);
  if (filled.length === 0) return <Text wrap="truncate">No tasks yet. Add one: riff add "What to do"</Text>;
  const gap = rows >= filled.length * 4 ? 1 : 0;
  const shown = filled.slice(0, Math.floor(rows / 2));
  const shares = shareRows(
    shown.map((lane) => board.lanes[lane].total),
    rows - shown.length * (1 + gap),
  );
  const names = new Map(board.projects.map(({ id, name }) => [id, name]));
  return shown.map((lane, at) => {
    const { total, cards } = board.lanes[lane];
    const fitting = cards.slice(0, shares[at]);
    return (
      <Box key={lane} flexDirection="column" marginTop={gap}>
        <Text bold color={laneColours[lane]} wrap="truncate">
          {laneLabels[lane]}{' '}
          <Text dimColor>{fitting.length < total ? `${fitting.length} of ${total}` : total}</Text>
        </Text>
        {fitting.map((card) => (
          <Text key={card.id} wrap="truncate">
            <Text dimColor={card.priority > 1}>{`  P${card.priority} `}</Text>
            {inertLine(card.title)}{' '}
            <Text dimColor>
              {inertLine(
                [isMixed && names.get(card.project_id), remarksOn(card)].filter(Boolean).join(' · '),
              )}
            </Text>
          </Text>
        ))}
      </Box>
    );
  });
}

function Cockpit({ store, query, label }: { store: BoardStore; query: OverviewQuery; label: string }) {
  const { exit } = useApp();
  const { columns, rows } = useSize();
  const [board, setBoard] = useState<BoardOverview>();
  useInput((input, key) => {
    const isInterrupt = key.ctrl && input === 'c';
    if (isInterrupt) process.exitCode = exitCodes.interrupted;
    if (isInterrupt || input === 'q' || key.escape) exit();
  });
  useEffect(() => {
    const stopper = new AbortController();
    async function follow() {
      for await (const overview of followBoard(store, query, stopper.signal)) setBoard(overview);
    }
    follow().catch(exit);
    return () => stopper.abort();
  }, [store, query, exit]);
  if (!board) return null;

  const agents = board.agents.filter(({ status }) => status !== 'disconnected');
  return (
    <Box flexDirection="column" width={columns} height={rows} overflow="hidden">
      <Text bold wrap="truncate">
        Tasks in {label}
      </Text>
      <Text dimColor wrap="truncate">
        {ORDER.filter((lane) => board.lanes[lane].total > 0)
          .map((lane) => `${board.lanes[lane].total} ${lane}`)
          .join(' · ') || ' '}
      </Text>
      <Box flexDirection="column" flexGrow={1}>
        <Lanes board={board} rows={Math.max(0, rows - FIXED_ROWS)} isMixed={!query.project} />
      </Box>
      <Text wrap="truncate">
        <Text bold>Agents</Text> <Text dimColor>{agents.length}</Text>{' '}
        {inertLine(agents.map(({ agent_id, status }) => `${agent_id} (${status})`).join(', '))}
      </Text>
      <Text dimColor wrap="truncate">
        q quits · `riff review` shows the results
      </Text>
    </Box>
  );
}

export async function showCockpit(flags: FilterFlags): Promise<void> {
  if (!process.stdout.isTTY || !process.stdin.isTTY)
    throw new RiffError('INVALID', '`riff tui` needs a terminal. `riff board` prints the board once.');
  await withBoard(flags, async (store) => {
    const { projectID, initiative, label } = await groupOf(store, flags);
    const limits = Object.fromEntries(lanes.map((lane) => [lane, MOST_CARDS]));
    process.stdout.write(OWN_SCREEN);
    const view = render(
      <Cockpit store={store} query={{ project: projectID, initiative, limits }} label={label} />,
      {
        exitOnCtrlC: false,
      },
    );
    // Otherwise the process would end with the terminal still on this screen.
    for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => view.unmount());
    await view.waitUntilExit().finally(() => process.stdout.write(USUAL_SCREEN));
  });
}
