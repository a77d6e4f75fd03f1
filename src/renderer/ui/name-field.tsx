import { useId } from 'react';
import { describedByError, FieldError } from './notes.tsx';

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  error?: string;
}

/** The one field of a small sheet. It takes the focus with its text selected, so that typing replaces it. */
export function NameField({ label, value, onChange, error }: Props) {
  const errorID = useId();
  return (
    <>
      <input
        className="field"
        aria-label={label}
        placeholder={label}
        data-autofocus
        value={value}
        onFocus={(event) => event.target.select()}
        onChange={(event) => onChange(event.target.value)}
        {...describedByError(errorID, error)}
      />
      <FieldError id={errorID} error={error} />
    </>
  );
}
