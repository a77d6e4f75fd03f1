import { useEffect } from 'react';
import type { PromptName } from '../../../core/contract/settings.ts';
import { useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { FieldError, Loading, Note } from '../../ui/notes.tsx';
import { promptEditors } from './prompt-store.ts';

const wording: Record<PromptName, { label: string; use: string }> = {
  base: {
    label: 'Base prompt',
    use: 'Every role gets this before the question. A debate keeps the text it started with.',
  },
  judge: {
    label: 'Judge’s prompt',
    use: 'The judge gets this with the transcript, whenever it is asked for a verdict.',
  },
};

function Version({ label, text, onChange }: { label: string; text: string; onChange?(text: string): void }) {
  return (
    <div className="stack grow prompt-version">
      <div className="row">
        <b className="grow">{label}</b>
        <CopyButton text={text} label={`Copy: ${label}`} />
      </div>
      <textarea
        className="field"
        aria-label={label}
        spellCheck={false}
        readOnly={!onChange}
        value={text}
        onChange={(event) => onChange?.(event.target.value)}
      />
    </div>
  );
}

export function PromptTab({ name }: { name: PromptName }) {
  const { usePrompt, loadPrompt, editPrompt, discardEdit, savePrompt } = promptEditors[name];
  const { file, edit, conflict, saved, error } = usePrompt();
  const shortPath = useShortPath();
  useEffect(() => void loadPrompt(), [loadPrompt]);
  if (!file) return error ? <FieldError error={error} /> : <Loading />;
  const text = edit ?? file.text;
  const edited = edit !== undefined;

  return (
    <>
      {conflict ? (
        <div role="alert">
          <Note warning>
            The file was changed elsewhere while you were editing, so nothing was saved. Take what you need
            from it, then choose which to keep.
          </Note>
        </div>
      ) : (
        <p className="soft">
          {wording[name].use} It is saved in <code>{shortPath(file.path)}</code>.
        </p>
      )}
      <div className="row">
        <Version label={conflict ? 'Your text' : wording[name].label} text={text} onChange={editPrompt} />
        {conflict && <Version label="Now in the file" text={file.text} />}
      </div>
      <FieldError error={error} />
      <div className="row">
        <Button disabled={text === file.defaultText} onClick={() => editPrompt(file.defaultText)}>
          Reset to default
        </Button>
        <span className="soft grow" role="status">
          {edited ? 'Not saved yet' : saved && 'Saved'}
        </span>
        {(edited || conflict) && (
          <Button onClick={discardEdit}>{conflict ? 'Keep the file' : 'Discard'}</Button>
        )}
        <Button look="primary" disabled={!edited} onClick={savePrompt}>
          {conflict ? 'Save my text' : 'Save'}
        </Button>
      </div>
    </>
  );
}
