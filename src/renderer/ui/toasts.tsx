import { Toast } from '@base-ui/react/toast';
import { CircleAlert, X } from 'lucide-react';
import { messageOf } from '../../core/contract/errors.ts';
import { WithCode } from './notes.tsx';

const manager = Toast.createToastManager();

/** For a failure that has no field or card of its own to appear beside. */
export function reportError(error: unknown): void {
  const description = messageOf(error);
  manager.add({ id: description, description, timeout: 12_000 });
}

export const withdrawError = (error: unknown) => manager.close(messageOf(error));

function ToastList() {
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root key={toast.id} toast={toast} className="toast card row" aria-label="Error">
      <CircleAlert />
      <Toast.Description className="grow">
        <WithCode text={String(toast.description)} />
      </Toast.Description>
      <Toast.Close className="button quiet icon" aria-label="Dismiss" aria-hidden={false}>
        <X />
      </Toast.Close>
    </Toast.Root>
  ));
}

export const Toasts = () => (
  <Toast.Provider toastManager={manager}>
    <Toast.Portal>
      <Toast.Viewport className="toasts">
        <ToastList />
      </Toast.Viewport>
    </Toast.Portal>
  </Toast.Provider>
);
