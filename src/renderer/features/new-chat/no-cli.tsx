import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { openSettings } from '../settings/store.ts';
import { DemoButton } from '../welcome/demo.tsx';
import { closeNewChat } from './store.ts';

function setUp(): void {
  closeNewChat();
  openSettings('agents');
}

/** Said before a question is typed, rather than once it has been refused. */
export const NoCli = () => (
  <Notice
    action={
      <>
        <Button onClick={setUp}>Set one up</Button>
        <DemoButton />
      </>
    }
  >
    <b>No agent is ready.</b> A debate needs Claude Code or Codex, signed in.
  </Notice>
);
