import { useState } from 'react';
import { create } from 'zustand';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { NameField } from '../../ui/name-field.tsx';
import { Note } from '../../ui/notes.tsx';
import { isRefusal } from '../../ui/refusal.ts';
import { Sheet } from '../../ui/sheet.tsx';

const useSaving = create<{ debate?: DebateSummary }>(() => ({}));

export const askForTemplateName = (debate: DebateSummary) => useSaving.setState({ debate });

const close = () => useSaving.setState({}, true);

function NameForm({ debate }: { debate: DebateSummary }) {
  const [name, setName] = useState(debate.title);
  const [refusal, setRefusal] = useState<{ name: string; error: unknown }>();
  // Leave to replace holds only for the name that it was asked about.
  const error = refusal?.name === name ? refusal.error : undefined;
  const taken = isRefusal(error, 'CONFLICT');
  const fault = error && !taken ? messageOf(error) : undefined;
  const save = (replace: boolean) =>
    api.templates.save({ id: debate.id, name, replace }).then(close, (error) => setRefusal({ name, error }));

  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <div className="sheet-body">
        <p className="soft">Its prompt, roles, rounds and order will be offered under New chat.</p>
        <NameField label="Template name" value={name} onChange={setName} error={fault} />
        {taken && (
          <div role="alert">
            <Note warning>A template already has this name. Replace it, or type another name.</Note>
          </div>
        )}
      </div>
      <div className="sheet-foot row">
        <Button onClick={close}>Cancel</Button>
        {/* Not the form's own button, so that a second Enter replaces nothing. */}
        {taken && <Button onClick={() => save(true)}>Replace</Button>}
        <Button type="submit" look="primary" disabled={taken} onClick={() => save(false)}>
          Save
        </Button>
      </div>
    </form>
  );
}

export function SaveTemplateSheet() {
  const { debate } = useSaving();
  return (
    <Sheet open={Boolean(debate)} onClose={close} size="small" title="Save as template">
      {debate && <NameForm debate={debate} />}
    </Sheet>
  );
}
