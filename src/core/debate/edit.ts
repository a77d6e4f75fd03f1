import { type Agent, type Conversation, chosen } from '../contract/conversation.ts';
import { invalidFields, parseInput, RiffError } from '../contract/errors.ts';
import { type RoleEdit, roleSchema, type SetupEdit, setupEditSchema } from '../contract/new-debate.ts';
import { agentOf, requireCountableBudget } from './create.ts';
import { checkSupportFolders } from './support-folders.ts';

const given = <T extends object>(values: T) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;

function changedAgent(agent: Agent, { agentID, role }: RoleEdit): Agent {
  if (agent.runtime === 'demo')
    throw new RiffError('INVALID', 'The demo is scripted, so its roles cannot be changed.');
  const { name, runtime, instructions } = agent;
  const wanted = parseInput(roleSchema, { name, runtime, instructions, ...given(role) }, ['roles', agentID]);
  // One vendor's model means nothing to another.
  const kept = wanted.runtime === runtime ? { model: chosen(agent.model), reasoning: agent.reasoning } : {};
  const next = agentOf({ ...kept, ...wanted }, agent.id);
  return { ...agent, ...next, role: next.name === name ? agent.role : next.role };
}

/** Checks what the user typed, and gives the function that applies it. */
export async function planEdit(setup: SetupEdit, roles: RoleEdit[], env: NodeJS.ProcessEnv) {
  const { supportFolders, ...plain } = parseInput(setupEditSchema, setup);
  const checked = supportFolders && (await checkSupportFolders(supportFolders, env));
  if (checked && Object.keys(checked.errors).length > 0) throw invalidFields(checked.errors);

  return (conversation: Conversation): Conversation => {
    if (!roles.every(({ agentID }) => conversation.agents.some(({ id }) => id === agentID))) {
      throw new RiffError('NOT_FOUND', 'This debate has no such role.');
    }
    const agents = conversation.agents.map((agent) =>
      roles.filter(({ agentID }) => agentID === agent.id).reduce(changedAgent, agent),
    );
    return requireCountableBudget({
      ...conversation,
      ...given({ ...plain, supportFolders: checked?.urls }),
      agents,
    });
  };
}
