import { type RefObject, useEffect } from 'react';

/** Once a form is no longer busy, shows its first error and puts the focus on that field. */
export function useErrorInView(form: RefObject<HTMLElement | null>, busy: boolean): void {
  useEffect(() => {
    if (busy) return;
    form.current?.querySelector('.field-error')?.scrollIntoView({ block: 'nearest' });
    form.current?.querySelector<HTMLElement>('.field[aria-invalid="true"]')?.focus();
  }, [form, busy]);
}
