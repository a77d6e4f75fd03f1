import { create } from 'zustand';
import { messageOf } from '../../../core/contract/errors.ts';
import type { PromptFile } from '../../../core/contract/settings.ts';
import { api } from '../../connection/index.ts';
import { isRefusal } from '../../ui/refusal.ts';

interface PromptState {
  /** The file as it was when the edit began. */
  file?: PromptFile;
  /** The unsaved text. It outlives the sheet. */
  edit?: string;
  /** `file` is what someone else saved during the edit. */
  conflict?: boolean;
  saved?: boolean;
  error?: string;
}

export const usePrompt = create<PromptState>(() => ({}));

const read = () => api.settings.readPrompt({ name: 'base' });
const showError = (error: unknown) => usePrompt.setState({ error: messageOf(error) });

/** An edit under way keeps the file it began from, so that saving it notices a change. */
export const loadPrompt = () =>
  read().then((file) => {
    if (usePrompt.getState().edit === undefined) usePrompt.setState({ file }, true);
  }, showError);

export const editPrompt = (text: string) =>
  usePrompt.setState(({ file }) => ({ edit: text === file?.text ? undefined : text, saved: false }));

export function discardEdit(): Promise<void> {
  usePrompt.setState(({ file }) => ({ file }), true);
  return loadPrompt();
}

export async function savePrompt(): Promise<void> {
  const { file: before, edit: text } = usePrompt.getState();
  if (!before || text === undefined) return;
  try {
    const file = await api.settings.savePrompt({ name: 'base', text, previous: before.text });
    // What was typed while it saved is still to be saved.
    usePrompt.setState(({ edit }) => (edit === text ? { file, saved: true } : { file, edit }), true);
  } catch (error) {
    if (!isRefusal(error, 'CONFLICT')) return showError(error);
    await read().then((file) => usePrompt.setState({ file, conflict: true, error: undefined }), showError);
  }
}
