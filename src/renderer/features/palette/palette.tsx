import { Dialog } from '@base-ui/react/dialog';
import { Search } from 'lucide-react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { commands } from '../../../core/contract/commands.ts';
import { isPressOf, shortcutOf, useCommand } from '../../ui/shortcuts.ts';
import { useFirstFocus } from '../../ui/use-first-focus.ts';
import type { Choice } from './choices.tsx';
import { Finder } from './finder.tsx';
import './palette.css';

const usePalette = create<{ open: boolean; opener?: Element | null }>(() => ({ open: false }));
const open = () => usePalette.setState({ open: true, opener: document.activeElement });

/** Hands the focus back at once, so that a command can then move it on. */
function close(): void {
  const { opener } = usePalette.getState();
  flushSync(() => usePalette.setState({ open: false }, true));
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

function pick({ run }: Choice): void {
  close();
  run();
}

export const SearchField = () => (
  <button type="button" className="field search-field row soft" aria-haspopup="dialog" onClick={open}>
    <Search />
    <span className="grow cut">{commands.search.label}</span>
    <kbd>{shortcutOf('search')}</kbd>
  </button>
);

export function Palette() {
  useCommand('search', open);
  const firstFocus = useFirstFocus();
  if (!usePalette().open) return null;
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="veil" />
        <Dialog.Popup
          {...firstFocus}
          className="sheet palette"
          finalFocus={false}
          aria-label="Search and commands"
          onKeyDown={(event) => {
            if (!isPressOf('search', event)) return;
            event.preventDefault();
            close();
          }}
        >
          <Finder onPick={pick} />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
