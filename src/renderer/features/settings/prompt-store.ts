import { create } from 'zustand';
import { messageOf } from '../../../core/contract/errors.ts';
import type { PromptFile, PromptName } from '../../../core/contract/settings.ts';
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

function createEditor(name: PromptName) {
  const usePrompt = create<PromptState>(() => ({}));

  const read = () => api.settings.readPrompt({ name });
  const showError = (error: unknown) => usePrompt.setState({ error: messageOf(error) });

  /** An edit under way keeps the file it began from, so that saving it notices a change. */
  const loadPrompt = () =>
    read().then((file) => {
      if (usePrompt.getState().edit === undefined) usePrompt.setState({ file }, true);
    }, showError);

  const editPrompt = (text: string) =>
    usePrompt.setState(({ file }) => ({ edit: text === file?.text ? undefined : text, saved: false }));

  function discardEdit(): Promise<void> {
    usePrompt.setState(({ file }) => ({ file }), true);
    return loadPrompt();
  }

  async function savePrompt(): Promise<void> {
    const { file: before, edit: text } = usePrompt.getState();
    if (!before || text === undefined) return;
    try {
      const file = await api.settings.savePrompt({ name, text, previous: before.text });
      // What was typed while it saved is still to be saved.
      usePrompt.setState(({ edit }) => (edit === text ? { file, saved: true } : { file, edit }), true);
    } catch (error) {
      if (!isRefusal(error, 'CONFLICT')) return showError(error);
      await read().then((file) => usePrompt.setState({ file, conflict: true, error: undefined }), showError);
    }
  }

  return { usePrompt, loadPrompt, editPrompt, discardEdit, savePrompt };
}

export const promptEditors = { base: createEditor('base'), judge: createEditor('judge') };
