import { Bot, Info } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { BoardOverview } from '../../../core/contract/board.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Verbatim } from '../../ui/notes.tsx';
import { Notice } from '../../ui/notice.tsx';
import { reportError } from '../../ui/toasts.tsx';

/** The core gives each line once, so it is kept here until it is dismissed. */
const useUnread = create(persist(() => ({ lines: [] as string[] }), { name: 'riff.board-notices' }));

async function fetchNotices(): Promise<void> {
  const taken = await api.board.takeNotices();
  if (taken.length > 0) useUnread.setState(({ lines }) => ({ lines: [...new Set([...lines, ...taken])] }));
}

function ImportNotice() {
  const { lines } = useUnread();
  useEffect(() => void fetchNotices().catch(reportError), []);
  if (lines.length === 0) return null;
  return (
    <Notice
      alert
      icon={Info}
      action={<Button onClick={() => useUnread.setState({ lines: [] })}>Dismiss</Button>}
    >
      <b>From your earlier board</b>
      <Verbatim text={lines.join('\n')} />
    </Notice>
  );
}

function NobodyAtWork({ overview: { agents, lanes, projects, activeProject } }: { overview: BoardOverview }) {
  const next = lanes.available.cards[0];
  if (!next || agents.some(({ status }) => status !== 'disconnected')) return null;
  const other = projects.find(({ id }) => id === next.project_id && id !== activeProject);
  const name = other && (/^[\w.-]+$/.test(other.name) ? other.name : other.id);
  return (
    <Notice icon={Bot} tone="plain">
      <b>No agent is here to take these tasks.</b> Run <code>riff work{name && ` --project ${name}`}</code> in
      the repository and Riff builds them, or <code>riff setup</code> to let your own agents in.
    </Notice>
  );
}

export const BoardNotices = ({ overview }: { overview: BoardOverview }) => (
  <div className="board-notices stack">
    <ImportNotice />
    <NobodyAtWork overview={overview} />
  </div>
);
