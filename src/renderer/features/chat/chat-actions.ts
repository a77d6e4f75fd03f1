// What can be done to the open debate as a whole, for its menu, its shortcuts and the palette.
import { Copy, Scale, SlidersHorizontal } from 'lucide-react';
import { create } from 'zustand';
import { type CommandID, commands } from '../../../core/contract/commands.ts';
import { chosen, isDemo } from '../../../core/contract/conversation.ts';
import { isComplete } from '../../../core/contract/entry.ts';
import { api } from '../../connection/index.ts';
import type { MenuAction } from '../../ui/menu.tsx';
import { shortcutOf, useCommand } from '../../ui/shortcuts.ts';
import { reportError } from '../../ui/toasts.tsx';
import { openNewChatFrom } from '../new-chat/store.ts';
import { selectDebate } from '../sidebar/store.ts';
import type { Debate } from './store.ts';

export const useEditingSetup = create(() => false);

const editSetup = () => useEditingSetup.setState(true, true);

export async function forkAt(id: string, turn: number): Promise<void> {
  selectDebate((await api.debates.fork({ id, turn })).id);
}

function forkSetup({ conversation, supportPaths }: Debate): void {
  const { prompt, maxRounds, webSearch, order, stopEarly, verdict, budget, agents } = conversation;
  const roles = agents.map(({ name, runtime, model, reasoning, instructions }) => ({
    name,
    runtime,
    model: chosen(model),
    reasoning: chosen(reasoning),
    instructions,
  }));
  openNewChatFrom({
    prompt,
    rounds: maxRounds,
    supportFolders: supportPaths,
    webSearch,
    order,
    stopEarly,
    verdict,
    budget,
    roles,
  });
}

export function useChatActions(debate: Debate | undefined): MenuAction[] {
  const canJudge = debate?.entries.some(isComplete) && !debate.judge.working;
  const judge =
    debate && canJudge ? () => void api.debates.judge({ id: debate.id }).catch(reportError) : undefined;
  const fork = debate && !isDemo(debate.conversation) ? () => forkSetup(debate) : undefined;
  const edit = debate && editSetup;
  useCommand('verdict', judge);
  useCommand('fork', fork);
  useCommand('edit-setup', edit);

  const action = (id: CommandID, icon: MenuAction['icon'], run: (() => void) | undefined) =>
    run ? [{ label: commands[id].label, hint: shortcutOf(id), icon, run }] : [];
  return [
    ...action('verdict', Scale, judge),
    ...action('edit-setup', SlidersHorizontal, edit),
    ...action('fork', Copy, fork),
  ];
}
