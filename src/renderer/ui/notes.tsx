import { Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Riff's own messages put commands in backticks. */
export const WithCode = ({ text }: { text: string }) =>
  text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

interface NoteProps {
  icon?: LucideIcon;
  warning?: boolean;
  children: ReactNode;
}

export function Note({ warning, icon: Icon = warning ? TriangleAlert : Info, children }: NoteProps) {
  return (
    <div className={warning ? 'note warning' : 'note'}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

export const FieldError = ({ id, error }: { id?: string; error: string | undefined }) =>
  error && (
    <p id={id} className="field-error" role="alert">
      <WithCode text={error} />
    </p>
  );

/** Ties a field to the `FieldError` with this id. */
export const describedByError = (id: string, error: string | undefined) =>
  error ? { 'aria-invalid': true, 'aria-describedby': id } : {};

/** Another program's words, exactly as it gave them. */
export const Verbatim = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
  <pre className="verbatim" tabIndex={0}>
    {text}
  </pre>
);

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <props.icon />
      <b>{props.title}</b>
      {props.children}
    </div>
  );
}

export const Loading = () => (
  <div className="loading" role="status" aria-label="Loading">
    <i />
    <i />
    <i />
  </div>
);
