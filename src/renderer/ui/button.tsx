import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, useRef, useState } from 'react';
import { reportError, withdrawError } from './toasts.tsx';

interface Props extends Omit<ComponentProps<'button'>, 'onClick'> {
  look?: 'primary' | 'quiet';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** While a returned promise is pending the button takes no click, and a rejection is reported until the next. */
  onClick?: (event: React.MouseEvent<HTMLButtonElement>) => unknown;
}

export function Button({ look, icon: Icon, label, onClick, disabled, className, children, ...rest }: Props) {
  const [pending, setPending] = useState(false);
  const failure = useRef<unknown>(undefined);
  const inactive = disabled || pending;

  function click(event: React.MouseEvent<HTMLButtonElement>) {
    if (inactive) return event.preventDefault();
    const result = onClick?.(event);
    if (!(result instanceof Promise)) return;
    setPending(true);
    if (failure.current) withdrawError(failure.current);
    result
      .catch((error) => {
        failure.current = error;
        reportError(error);
      })
      .finally(() => setPending(false));
  }

  return (
    <button
      type="button"
      className={['button', look, label && 'icon', className].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      // Not `disabled`, which would drop the keyboard's focus.
      aria-disabled={inactive || undefined}
      onClick={click}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
