import { type ReactNode, useState } from 'react';
import { commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { FieldError } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { useAsking } from './debate-actions.ts';

const close = () => useAsking.setState({}, true);

function Confirm(props: { action: string; run(): Promise<unknown>; children: ReactNode }) {
  const [error, setError] = useState<string>();
  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <div className="sheet-body">
        {props.children}
        <FieldError error={error} />
      </div>
      <div className="sheet-foot row">
        <Button onClick={close}>Cancel</Button>
        <Button
          type="submit"
          look="primary"
          onClick={() => props.run().then(close, (failure) => setError(messageOf(failure)))}
        >
          {props.action}
        </Button>
      </div>
    </form>
  );
}

function Rename({ debate }: { debate: DebateSummary }) {
  const [title, setTitle] = useState(debate.title);
  return (
    <Confirm action={commands.rename.label} run={() => api.debates.rename({ id: debate.id, title })}>
      <input
        className="field"
        aria-label="Title"
        data-autofocus
        value={title}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTitle(event.target.value)}
      />
    </Confirm>
  );
}

export function DebateSheets() {
  const { rename, remove } = useAsking();
  return (
    <>
      <Sheet open={Boolean(rename)} onClose={close} size="small" title="Rename chat">
        {rename && <Rename debate={rename} />}
      </Sheet>
      <Sheet open={Boolean(remove)} onClose={close} size="small" title="Move this chat to the trash?">
        {remove && (
          <Confirm action={commands.delete.label} run={() => api.debates.remove({ id: remove.id })}>
            <p>
              <b>{remove.title}</b> goes to the trash with its transcript and artifacts.
              {remove.readable && remove.state.phase === 'running' && ' It is stopped first.'}
            </p>
          </Confirm>
        )}
      </Sheet>
    </>
  );
}
