import { create } from 'zustand';
import { debateInHash } from '../../core/contract/desktop.ts';

const VIEW_KEY = 'riff.view';

export const viewLabels = { debates: 'Debates', builds: 'Builds', board: 'Board' };
export type View = keyof typeof viewLabels;
export const viewNames = Object.keys(viewLabels) as View[];

/** A link to a debate outranks the remembered view. */
export const useView = create<View>(
  () =>
    (!debateInHash(location.hash) && viewNames.find((view) => view === localStorage.getItem(VIEW_KEY))) ||
    'debates',
);

export function showView(view: View): void {
  localStorage.setItem(VIEW_KEY, view);
  // Or else a reload would go back to the debate in the address.
  if (view !== 'debates') history.replaceState(null, '', location.pathname + location.search);
  useView.setState(view, true);
}
