import { ORPCError } from '@orpc/client';
import { type ErrorCode, type FieldErrors, messageOf } from '../../core/contract/errors.ts';

export const isRefusal = (error: unknown, code: ErrorCode) =>
  error instanceof ORPCError && error.code === code;

/** A failed call's messages by field. What belongs to no field on the form is under `form`. */
export function formErrors(error: unknown, fieldsOnForm: RegExp): FieldErrors {
  const fields: FieldErrors = (error instanceof ORPCError && error.data?.fields) || {};
  const paths = Object.keys(fields);
  const allPlaced = paths.length > 0 && paths.every((path) => fieldsOnForm.test(path));
  return allPlaced ? fields : { ...fields, form: messageOf(error) };
}
