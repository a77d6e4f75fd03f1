import { Dialog } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button } from './button.tsx';

interface Props {
  open: boolean;
  onClose(): void;
  title: string;
  size?: 'small' | 'full';
  /** Sits between the title and the close button. */
  tools?: ReactNode;
  children: ReactNode;
}

/** Focus starts on the element marked `data-autofocus`, or else on the first control. */
export function Sheet({ open, onClose, title, size, tools, children }: Props) {
  const popup = useRef<HTMLDivElement>(null);
  return (
    <Dialog.Root open={open} onOpenChange={(next) => next || onClose()}>
      <Dialog.Portal>
        {/* Forced, so that a sheet on a sheet has one too. */}
        <Dialog.Backdrop className="veil" forceRender />
        <Dialog.Popup
          ref={popup}
          className={`sheet ${size ?? ''}`}
          initialFocus={() => popup.current?.querySelector<HTMLElement>('[data-autofocus]') ?? true}
        >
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
