import { useState } from 'react';
import { commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { api } from '../../connection/index.ts';
import { NameField } from '../../ui/name-field.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { useAsking } from './debate-actions.ts';

const close = () => useAsking.setState({}, true);

function Rename({ debate }: { debate: DebateSummary }) {
  const [title, setTitle] = useState(debate.title);
  return (
    <SheetForm
      onClose={close}
      action={commands.rename.label}
      run={() => api.debates.rename({ id: debate.id, title })}
    >
      <NameField label="Title" value={title} onChange={setTitle} />
    </SheetForm>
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
          <SheetForm
            onClose={close}
            action={commands.delete.label}
            run={() => api.debates.remove({ id: remove.id })}
          >
            <p>
              <b>{remove.title}</b> goes to the trash with its transcript and artifacts.
              {remove.readable && remove.state.phase === 'running' && ' It is stopped first.'}
            </p>
          </SheetForm>
        )}
      </Sheet>
    </>
  );
}
