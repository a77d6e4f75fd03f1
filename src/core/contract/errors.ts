import type { z } from 'zod';

export type ErrorCode = 'INVALID' | 'FORBIDDEN' | 'NOT_FOUND' | 'CONFLICT' | 'UNREADABLE';

/** Messages by the dotted path of the input they belong to, such as `roles.1.name`. */
export type FieldErrors = Record<string, string>;

/** A fault that the user can mend. Its message names the cause and the fix, and is shown as it is. */
export class RiffError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: FieldErrors = {},
  ) {
    super(message);
  }
}

export const invalidFields = (fields: FieldErrors) =>
  new RiffError('INVALID', [...new Set(Object.values(fields))].join('\n'), fields);

export function fieldErrors(issues: readonly { path: PropertyKey[]; message: string }[]): FieldErrors {
  const fields: FieldErrors = {};
  for (const issue of issues) fields[issue.path.join('.')] ??= issue.message;
  return fields;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function parseInput<T>(schema: z.ZodType<T>, input: unknown, under: string[] = []): T {
  const result = schema.safeParse(input);
  if (!result.success)
    throw invalidFields(
      fieldErrors(result.error.issues.map(({ path, message }) => ({ path: [...under, ...path], message }))),
    );
  return result.data;
}

export const httpStatuses = {
  INVALID: 400,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  UNREADABLE: 422,
} as const;

/** One field is at fault, and the message names it. */
export const invalidField = (field: string, message: string) =>
  new RiffError('INVALID', `${field}: ${message}`, { [field]: message });
