import { type ReactNode, useId } from 'react';
import { describedByError, FieldError } from './notes.tsx';

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  hint?: string;
  placeholder?: string;
  error?: string;
  /** Makes it a field of several lines, at least this many. */
  lines?: number;
  /** For paths and commands. */
  code?: boolean;
  first?: boolean;
  /** Sits beside the field. */
  children?: ReactNode;
}

export function TextField(props: Props) {
  const { label, value, onChange, hint, placeholder, error, lines, code, first, children } = props;
  const id = useId();
  const Control = lines ? 'textarea' : 'input';
  return (
    <div className="text-field">
      <div className="row wrap">
        <label htmlFor={id}>{label}</label>
        {hint && <span className="soft">{hint}</span>}
      </div>
      <div className="row">
        <Control
          id={id}
          className={code ? 'field code-field' : 'field'}
          style={lines ? { minHeight: `calc(${lines}lh + 14px)` } : undefined}
          placeholder={placeholder}
          spellCheck={!code}
          data-autofocus={first || undefined}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          {...describedByError(`${id}-error`, error)}
        />
        {children}
      </div>
      <FieldError id={`${id}-error`} error={error} />
    </div>
  );
}

/** The lines of a field that holds one item on each. */
export const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
