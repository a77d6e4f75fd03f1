import { Play } from 'lucide-react';
import { commands } from '../../../core/contract/commands.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { closeNewChat } from '../new-chat/store.ts';
import { selectDebate } from '../sidebar/store.ts';

export async function playDemo(): Promise<void> {
  selectDebate((await api.debates.createDemo()).id);
  closeNewChat();
}

export const DemoButton = ({ look }: { look?: 'primary' }) => (
  <Button look={look} icon={Play} onClick={playDemo}>
    {commands.demo.label}
  </Button>
);
