import { create } from 'zustand';
import { debateInHash } from '../../core/contract/desktop.ts';

const VIEW_KEY = 'riff.view';

export const viewLabels = { debates: 'Debates', builds: 'Builds' };
export type View = keyof typeof viewLabels;

/** A link to a debate outranks the remembered view. */
export const useView = create<View>(() =>
  !debateInHash(location.hash) && localStorage.getItem(VIEW_KEY) === 'builds' ? 'builds' : 'debates',
);

export function showView(view: View): void {
  localStorage.setItem(VIEW_KEY, view);
  // Or else a reload would go back to the debate in the address.
  if (view === 'builds') history.replaceState(null, '', location.pathname + location.search);
  useView.setState(view, true);
}
