import { orderSchema } from '../../../core/contract/conversation.ts';
import type { Template } from '../../../core/contract/library.ts';
import { edit, seatsOf, useNewChat } from './store.ts';

/** What the user typed stays. What the last template brought goes with it. */
export function startFrom(template: Template): void {
  const draft = useNewChat.getState();
  const { roles, rounds, order, ownRoles, replaced } = draft;
  const [last, next] = [draft.template?.debate, template.debate];
  const text = (field: 'prompt' | 'title') =>
    /\S/.test(draft[field]) && draft[field] !== last?.[field] ? draft[field] : (next[field] ?? '');
  const ownFolders = draft.supportFolders.filter((folder) => !draft.templateFolders.includes(folder));
  const templateFolders = [...new Set(next.supportFolders)].filter((folder) => !ownFolders.includes(folder));

  useNewChat.setState({
    template,
    prompt: text('prompt'),
    title: text('title'),
    supportFolders: [...ownFolders, ...templateFolders],
    templateFolders,
    rounds: String(next.rounds ?? rounds),
    order: orderSchema.parse(next.order ?? 'round-robin'),
    roles: seatsOf(next.roles, template.kind !== 'built-in'),
    ownRoles: false,
    errors: {},
    replaced: ownRoles
      ? [...replaced, { what: 'roles', draft: { roles, rounds, order, template: draft.template } }]
      : replaced,
  });
}

export function takePrompt({ debate }: Template): void {
  const { prompt, replaced } = useNewChat.getState();
  if (/\S/.test(prompt))
    useNewChat.setState({ replaced: [...replaced, { what: 'prompt', draft: { prompt } }] });
  edit({ prompt: debate.prompt });
}

export function bringBack(): void {
  const { replaced } = useNewChat.getState();
  edit({ ...replaced.at(-1)?.draft });
  useNewChat.setState({ replaced: replaced.slice(0, -1) });
  document.getElementById('new-prompt')?.focus();
}
