import { useCallback, useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { FieldError, Loading } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { useLoaded } from '../../ui/use-loaded.ts';

export function DiscardSheet({ build: { id, title }, onClose }: { build: BuildSummary; onClose(): void }) {
  const [asked, setAsked] = useState({ id });
  const { value: losses, error } = useLoaded(useCallback(() => api.builds.losses(asked), [asked]));

  const discard = () =>
    api.builds.discard({ id, seen: losses ?? [] }).catch((refusal) => {
      // There may be more to lose by now.
      setAsked({ id });
      throw refusal;
    });

  return (
    <Sheet open onClose={onClose} size="small" title="Discard this build?">
      <SheetForm action="Discard" disabled={!losses} run={discard} onClose={onClose}>
        <p>
          The worktrees and branches of <b>{title}</b> are removed.{' '}
          {losses && (losses.length > 0 ? 'This work is lost with them:' : 'They hold no work.')}
        </p>
        {losses && losses.length > 0 && <pre className="command">{losses.join('\n')}</pre>}
        {error ? <FieldError error={messageOf(error)} /> : !losses && <Loading />}
      </SheetForm>
    </Sheet>
  );
}
