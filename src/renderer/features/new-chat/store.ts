import { create } from 'zustand';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { DEFAULT_ROUNDS, defaultRoles } from '../../../core/contract/new-debate.ts';
import type { CliRuntime } from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';
import { formErrors } from '../../ui/refusal.ts';
import { type RoleDraft, roleFields } from '../roles/role-editor.tsx';
import { loadRuntimes, usableRuntimes, useRuntimes } from '../runtimes/store.ts';
import { selectDebate } from '../sidebar/store.ts';

const FIELDS = new RegExp(
  String.raw`^(prompt|title|rounds|supportFolders(\.\d+)?|roles(\.\d+\.(${roleFields.join('|')}))?)$`,
);

export interface Seat extends RoleDraft {
  key: number;
  /** The user chose its runtime or model, so it no longer follows which CLIs are installed. */
  pinned?: boolean;
}

/** What is typed in the sheet. It outlives the sheet, until a debate is made of it. */
interface Draft {
  prompt: string;
  title: string;
  rounds: string;
  supportFolders: string[];
  /** A folder that is typed but not yet added. It counts all the same. */
  typedFolder: string;
  webSearch: boolean;
  roles: Seat[];
}

let nextKey = 0;

function runtimeFor(seat: number): CliRuntime {
  const usable = usableRuntimes(useRuntimes.getState().statuses);
  return usable[seat % usable.length] ?? 'claude';
}

export const newSeat = (seat: number, { name = '', instructions = '' } = {}): Seat => ({
  key: nextKey++,
  name,
  instructions,
  runtime: runtimeFor(seat),
  model: '',
  reasoning: '',
});

const blank = (): Draft & { open: boolean; busy: boolean; errors: FieldErrors } => ({
  prompt: '',
  title: '',
  rounds: String(DEFAULT_ROUNDS),
  supportFolders: [],
  typedFolder: '',
  webSearch: false,
  roles: defaultRoles([]).map((role, seat) => newSeat(seat, role)),
  open: false,
  busy: false,
  errors: {},
});

export const useNewChat = create(blank);

useRuntimes.subscribe(({ statuses }, previous) => {
  if (statuses === previous.statuses) return;
  useNewChat.setState(({ roles }) => ({
    roles: roles.map((role, seat) => (role.pinned ? role : { ...role, runtime: runtimeFor(seat) })),
  }));
});

export const openNewChat = () => useNewChat.setState({ open: true });
export const closeNewChat = () => useNewChat.setState({ open: false });

/** Errors at or under the changed paths go, since they spoke of the old values. */
export function edit(change: Partial<Draft>, paths = Object.keys(change)): void {
  const stale = (path: string) => paths.some((changed) => `${path}.`.startsWith(`${changed}.`));
  useNewChat.setState(({ errors }) => ({
    ...change,
    errors: Object.fromEntries(Object.entries(errors).filter(([path]) => !stale(path))),
  }));
}

export function editRole(seat: number, change: Partial<RoleDraft>): void {
  const pins = 'model' in change || 'reasoning' in change;
  const roles = useNewChat
    .getState()
    .roles.map((role, index) =>
      index === seat ? { ...role, ...change, pinned: role.pinned || pins } : role,
    );
  edit(
    { roles },
    Object.keys(change).map((field) => `roles.${seat}.${field}`),
  );
}

export function addFolders(added: string[]): void {
  const folders = [...useNewChat.getState().supportFolders, ...added.map((folder) => folder.trim())];
  edit({ supportFolders: [...new Set(folders.filter(Boolean))], typedFolder: '' });
}

export async function submit(start: boolean): Promise<void> {
  if (useNewChat.getState().busy) return;
  useNewChat.setState({ busy: true, errors: {} });
  addFolders([useNewChat.getState().typedFolder]);
  // Who sits where is not settled until the CLIs have answered.
  if (!useRuntimes.getState().statuses) await loadRuntimes();
  const { prompt, title, rounds, supportFolders, webSearch, roles } = useNewChat.getState();
  const debate = {
    prompt,
    title,
    supportFolders,
    webSearch,
    rounds: Number(rounds),
    roles: roles.map(({ key, pinned, ...role }) => role),
  };
  try {
    selectDebate((await api.debates.create({ debate, start })).id);
    useNewChat.setState(blank());
  } catch (error) {
    useNewChat.setState({ busy: false, errors: formErrors(error, FIELDS) });
  }
}
