import { create } from 'zustand';
import { type Order, orderSchema } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import type { Template } from '../../../core/contract/library.ts';
import {
  DEFAULT_ROUNDS,
  defaultRoles,
  type NewDebate,
  type RoleInput,
  roleSchema,
} from '../../../core/contract/new-debate.ts';
import type { CliRuntime } from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';
import { keepDraft } from '../../ui/keep-draft.ts';
import { formErrors } from '../../ui/refusal.ts';
import { type RoleDraft, roleFields } from '../roles/role-editor.tsx';
import { loadRuntimes, usableRuntimes, useRuntimes } from '../runtimes/store.ts';
import { selectDebate } from '../sidebar/store.ts';
import { budgetOf, errorsAfter, OPTION_FIELDS, type Options, optionsOf, withFolders } from './options.ts';

const FIELDS = new RegExp(
  String.raw`^(prompt|title|rounds|${OPTION_FIELDS}|roles(\.\d+\.(${roleFields.join('|')}))?)$`,
);

export interface Seat extends RoleDraft {
  key: number;
  /** The user chose its runtime or model, so it no longer follows which CLIs are installed. */
  pinned?: boolean;
}

/** What is typed in the sheet. It outlives the sheet and the page, until a debate is made of it. */
interface Draft extends Options {
  prompt: string;
  title: string;
  rounds: string;
  order: Order;
  roles: Seat[];
  /** The roles hold work that no template could bring back. */
  ownRoles: boolean;
  template: Template | undefined;
  /** The folders that are there only because the template names them. */
  templateFolders: string[];
  showsOptions: boolean;
}

interface NewChat extends Draft {
  open: boolean;
  busy: boolean;
  errors: FieldErrors;
  /** The user's own work that a template or a fork took the place of, latest last. */
  replaced: { what: 'roles' | 'prompt' | 'set-up'; draft: Partial<Draft> }[];
}

/** Above the keys of any roles that were kept from an earlier page. */
let nextKey = Date.now();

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

/** Without `pinned`, the roles take whichever CLIs are ready. */
export const seatsOf = (roles: RoleInput[], pinned: boolean): Seat[] =>
  roles.map((role, seat) => ({
    ...newSeat(seat, role),
    ...(pinned && {
      pinned,
      runtime: roleSchema.shape.runtime.parse(role.runtime),
      model: role.model ?? '',
      reasoning: role.reasoning ?? '',
    }),
  }));

const areUnusual = ({ webSearch, stopEarly, verdict, budget }: Options) =>
  webSearch || !stopEarly || !verdict || Boolean(budget.usd || budget.tokens);

const isTyped = (draft: Draft) =>
  draft.ownRoles || /\S/.test([draft.prompt, draft.title, ...withFolders(draft).supportFolders].join(''));

function draftOf(debate: NewDebate, template?: Template): Draft {
  const options = optionsOf(debate);
  return {
    ...options,
    prompt: debate.prompt,
    title: debate.title ?? '',
    rounds: String(debate.rounds ?? DEFAULT_ROUNDS),
    order: orderSchema.parse(debate.order ?? 'round-robin'),
    roles: seatsOf(debate.roles, !template),
    ownRoles: !template,
    template,
    templateFolders: [],
    showsOptions: areUnusual(options),
  };
}

const firstTemplate: Template = {
  id: 'advocate-and-critic',
  kind: 'built-in',
  name: 'Advocate and critic',
  debate: { prompt: '', roles: defaultRoles([]) },
};

const blank = (): NewChat => ({
  ...draftOf(firstTemplate.debate, firstTemplate),
  open: false,
  busy: false,
  errors: {},
  replaced: [],
});

export const useNewChat = create(blank);

const kept = keepDraft('new-chat', useNewChat, ({ open, busy, errors, ...draft }) =>
  isTyped(draft) || draft.replaced.length > 0 ? draft : undefined,
);
// An option such as web search must not come back out of sight.
if (kept) useNewChat.setState({ ...kept, template: kept.template, showsOptions: areUnusual(kept) });

useRuntimes.subscribe(({ statuses }, previous) => {
  if (statuses === previous.statuses) return;
  useNewChat.setState(({ roles }) => ({
    roles: roles.map((role, seat) => (role.pinned ? role : { ...role, runtime: runtimeFor(seat) })),
  }));
});

export const openNewChat = () => useNewChat.setState({ open: true });
export const closeNewChat = () => useNewChat.setState({ open: false });

/** Opens the sheet filled in. Whatever was typed there can be brought back. */
export function openNewChatFrom(debate: NewDebate): void {
  const { open, busy, errors, replaced, ...draft } = useNewChat.getState();
  useNewChat.setState({
    ...draftOf(debate),
    open: true,
    errors: {},
    replaced: isTyped(draft) ? [...replaced, { what: 'set-up', draft }] : replaced,
  });
}

export function edit(change: Partial<Draft>, paths = Object.keys(change)): void {
  useNewChat.setState(({ errors, ownRoles, templateFolders }) => ({
    templateFolders: templateFolders.filter((folder) => change.supportFolders?.includes(folder) ?? true),
    ownRoles: ownRoles || 'roles' in change,
    ...change,
    errors: errorsAfter(errors, paths),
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

export async function submit(start: boolean): Promise<void> {
  if (useNewChat.getState().busy) return;
  useNewChat.setState({ busy: true, errors: {} });
  edit(withFolders(useNewChat.getState()));
  // Who sits where is not settled until the CLIs have answered.
  if (!useRuntimes.getState().statuses) await loadRuntimes();
  const { prompt, title, rounds, order, supportFolders, webSearch, stopEarly, verdict, budget, roles } =
    useNewChat.getState();
  const debate = {
    prompt,
    title,
    supportFolders,
    webSearch,
    order,
    stopEarly,
    verdict,
    budget: budget.usd.trim() || budget.tokens.trim() ? budgetOf(budget) : undefined,
    rounds: Number(rounds),
    roles: roles.map(({ key, pinned, ...role }) => role),
  };
  try {
    selectDebate((await api.debates.create({ debate, start })).id);
    useNewChat.setState(blank());
  } catch (error) {
    const errors = formErrors(error, FIELDS);
    const inOptions = Object.keys(errors).some((path) => path.startsWith('budget'));
    useNewChat.setState(({ showsOptions }) => ({
      busy: false,
      errors,
      showsOptions: showsOptions || inOptions,
    }));
  }
}
