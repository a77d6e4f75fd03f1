// What Edit set-up holds, and how its changes are saved.
import { type Conversation, chosen } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { formErrors } from '../../ui/refusal.ts';
import { type RoleDraft, roleFields } from '../roles/role-editor.tsx';
import { budgetOf, OPTION_FIELDS, type Options, optionsOf } from './options.ts';

const FIELDS = new RegExp(`^(${OPTION_FIELDS}|roles\\..+\\.(${roleFields.join('|')}))$`);

export interface Setup {
  options: Options;
  /** By agent id. Scripted roles cannot be changed, so they are not here. */
  roles: Record<string, RoleDraft>;
}

export const setupOf = (conversation: Conversation, supportFolders: string[]): Setup => ({
  options: optionsOf({ ...conversation, supportFolders }),
  roles: Object.fromEntries(
    conversation.agents.flatMap(({ id, name, runtime, model, reasoning, instructions }) =>
      runtime === 'demo'
        ? []
        : [
            [
              id,
              { name, runtime, model: chosen(model) ?? '', reasoning: chosen(reasoning) ?? '', instructions },
            ],
          ],
    ),
  ),
});

const changes = <T extends object>(before: T | undefined, after: T) =>
  Object.fromEntries(
    Object.entries(after).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before?.[key as keyof T]),
    ),
  ) as Partial<T>;

/** Sends only what differs from `before`. Resolves to the errors, and with any of those nothing is saved. */
export async function saveSetup(id: string, before: Setup, wanted: Setup): Promise<FieldErrors> {
  const { budget, ...setup } = changes(before.options, wanted.options);
  const roles = Object.entries(wanted.roles).flatMap(([agentID, role]) => {
    const changed = changes(before.roles[agentID], role);
    // A new runtime drops the stored model, even one of the same name.
    return Object.keys(changed).length > 0 ? { agentID, role: changed.runtime ? role : changed } : [];
  });
  try {
    await api.debates.update({ id, setup: { ...setup, budget: budget && budgetOf(budget) }, roles });
    return {};
  } catch (error) {
    return formErrors(error, FIELDS);
  }
}
