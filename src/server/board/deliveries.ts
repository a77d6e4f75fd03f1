// Adding tasks so that a sender who tries again adds nothing twice.
import { addTasks, type Delivery } from '../../core/board/tasks.ts';
import type { BoardTask } from '../../core/contract/board.ts';
import type { NewTask } from '../../core/contract/board-input.ts';
import { invalidField, RiffError } from '../../core/contract/errors.ts';
import { limits } from '../../core/contract/limits.ts';
import { type Call, projectOf } from './route.ts';

const HEADERS = ['Idempotency-Key', 'X-GitHub-Delivery', 'Webhook-Id', 'X-Delivery-Id'];

export const deliveryHeaders = {
  'Idempotency-Key': `A repeat adds nothing, and gets 200 with what the first added. ${HEADERS.slice(1).join(', ')} do the same.`,
};

function deliveryOf({ context, caller }: Call): Delivery | undefined {
  // A signature covers no header and no path, so a replay under a new id or to another project must still count as a repeat.
  if (caller.signed) return { id: caller.signed.signature, anywhere: true };
  const header = HEADERS.find((name) => context.req.header(name));
  const id = header && context.req.header(header);
  if (header && id && id.length > limits.board.nameChars)
    throw invalidField(header, `It is over ${limits.board.nameChars} characters.`);
  return id ? { id } : undefined;
}

export async function deliver(call: Call, drafts: NewTask[]) {
  const added = await addTasks(call.store, call.actor, await projectOf(call), drafts, deliveryOf(call));
  if (added.repeated) call.context.status(200);
  return { created: !added.repeated, tasks: added.tasks };
}

export async function deliverOne(call: Call, draft: NewTask): Promise<{ created: boolean; task: BoardTask }> {
  const { created, tasks } = await deliver(call, [draft]);
  if (!tasks[0])
    throw new RiffError('CONFLICT', 'This was delivered before, and its task has since been removed.');
  return { created, task: tasks[0] };
}
