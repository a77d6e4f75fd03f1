import { Dialog } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { useFirstFocus } from './use-first-focus.ts';

interface Props {
  open: boolean;
  onClose(): void;
  title: string;
  size?: 'small' | 'full';
  /** Sits between the title and the close button. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Sheet({ open, onClose, title, size, tools, children }: Props) {
  const firstFocus = useFirstFocus();
  return (
    <Dialog.Root open={open} onOpenChange={(next) => next || onClose()}>
      <Dialog.Portal>
        {/* Forced, so that a sheet on a sheet has one too. */}
        <Dialog.Backdrop className="veil" forceRender />
        <Dialog.Popup {...firstFocus} className={`sheet ${size ?? ''}`}>
          <div className="sheet-head row">
            <Dialog.Title className="grow cut">{title}</Dialog.Title>
            {tools}
            <Button look="quiet" icon={X} label="Close" onClick={onClose} />
          </div>
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
