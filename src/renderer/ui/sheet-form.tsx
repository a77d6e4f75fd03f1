import { type ReactNode, useRef, useState } from 'react';
import type { FieldErrors } from '../../core/contract/errors.ts';
import { Button } from './button.tsx';
import { FieldError } from './notes.tsx';
import { formErrors } from './refusal.ts';
import { useErrorInView } from './use-error-in-view.ts';

interface Props {
  action: string;
  run(): Promise<unknown>;
  onClose(): void;
  /** The paths whose errors the children show. Any other error goes below them. */
  fields?: RegExp;
  disabled?: boolean;
  children: ReactNode | ((errors: FieldErrors) => ReactNode);
}

/** A sheet's body and buttons. It closes once `run` succeeds, and otherwise says why it did not. */
export function SheetForm({ action, run, onClose, fields = /^$/, disabled, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [{ busy, errors }, setState] = useState({ busy: false, errors: {} as FieldErrors });
  useErrorInView(form, busy);

  function submit() {
    setState({ busy: true, errors: {} });
    return run().then(onClose, (error) => setState({ busy: false, errors: formErrors(error, fields) }));
  }

  return (
    <form ref={form} onSubmit={(event) => event.preventDefault()}>
      <div className="sheet-body">
        {typeof children === 'function' ? children(errors) : children}
        <FieldError error={errors.form} />
      </div>
      <div className="sheet-foot row">
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" look="primary" disabled={disabled} onClick={submit}>
          {action}
        </Button>
      </div>
    </form>
  );
}
