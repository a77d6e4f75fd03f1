import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { LONGEST_DRAFT } from '../../ui/keep-draft.ts';

/** Unsent text, by debate, so that it neither follows the user to another chat nor dies with a reload. */
export const useDrafts = create<Record<string, string>>()(
  persist((): Record<string, string> => ({}), {
    name: 'riff.drafts',
    storage: createJSONStorage(() => localStorage),
    partialize: (drafts) =>
      Object.fromEntries(Object.entries(drafts).filter(([, text]) => text && text.length < LONGEST_DRAFT)),
  }),
);

export const setDraft = (id: string, text: string) => useDrafts.setState({ [id]: text });
