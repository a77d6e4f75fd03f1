import type { z } from 'zod';
import { messageOf, RiffError } from '../contract/errors.ts';

/** Throws a RiffError that names the key at fault. */
export function parseJson<T>(text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new RiffError('UNREADABLE', `not valid JSON (${messageOf(error)})`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 3).map(({ path, message }) => {
    const fault = message.replace(/^Invalid input: (.*, received undefined$)?/, (_, absent) =>
      absent ? 'missing' : '',
    );
    return path.length ? `${path.join('.')}: ${fault}` : fault;
  });
  throw new RiffError('UNREADABLE', faults.join('; '));
}
