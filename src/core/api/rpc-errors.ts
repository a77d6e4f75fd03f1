import { implement, ORPCError, ValidationError } from '@orpc/server';
import { contract } from '../contract/api.ts';
import { httpStatuses, messageOf, RiffError } from '../contract/errors.ts';

/** oRPC hides an unknown error's message. Our only client is the user, who needs to see it. */
function toRpcError(error: unknown): unknown {
  if (error instanceof RiffError) {
    return new ORPCError(error.code, {
      status: httpStatuses[error.code],
      message: error.message,
      data: { fields: error.fields },
    });
  }
  if (!(error instanceof ORPCError))
    return new ORPCError('INTERNAL_SERVER_ERROR', { message: messageOf(error) });
  if (!(error.cause instanceof ValidationError)) return error;
  return toRpcError(new RiffError('INVALID', error.cause.issues.map(({ message }) => message).join('\n')));
}

export async function* withRpcErrors<T>(messages: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    yield* messages;
  } catch (error) {
    throw toRpcError(error);
  }
}
/** The contract, ready for handlers whose refusals reach the user. */
export const os = implement(contract).use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    throw toRpcError(error);
  }
});
