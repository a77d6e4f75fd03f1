// What Edit set-up holds, and how its changes are saved.
import { type Conversation, chosen } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { formErrors } from '../../ui/refusal.ts';
import { type RoleDraft, roleFields } from '../roles/role-editor.tsx';
import { budgetOf, OPTION_FIELDS, type Options, optionsOf } from './options.ts';

const FIELDS = new RegExp(`^(${OPTION_FIELDS}|${roleFields.join('|')})$`);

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

/** Sends only what differs from `before`, and gives back what is now saved and why the rest is not. */
export async function saveSetup(id: string, before: Setup, wanted: Setup) {
  const saved = structuredClone(before);

  async function saveOptions(): Promise<FieldErrors> {
    const { budget, ...setup } = changes(saved.options, wanted.options);
    if (!budget && Object.keys(setup).length === 0) return {};
    try {
      await api.debates.update({ id, setup: { ...setup, budget: budget && budgetOf(budget) } });
      saved.options = wanted.options;
      return {};
    } catch (error) {
      return formErrors(error, FIELDS);
    }
  }

  async function saveRoles(): Promise<FieldErrors> {
    const errors: FieldErrors = {};
    for (const [agentID, role] of Object.entries(wanted.roles)) {
      const changed = changes(saved.roles[agentID], role);
      if (Object.keys(changed).length === 0) continue;
      try {
        // A new runtime drops the stored model, even one of the same name.
        await api.debates.updateRole({ id, agentID, role: changed.runtime ? role : changed });
        saved.roles[agentID] = role;
      } catch (error) {
        for (const [path, message] of Object.entries(formErrors(error, FIELDS)))
          errors[roleFields.some((field) => field === path) ? `roles.${agentID}.${path}` : path] = message;
      }
    }
    return errors;
  }

  // A budget in dollars needs a role that reports cost, so one change may be refused until another is saved.
  await saveRoles();
  const errors = { ...(await saveOptions()), ...(await saveRoles()) };
  return { saved, errors, savedAny: Object.keys(changes(before, saved)).length > 0 };
}
