import { z } from 'zod';

/** An optional key of a stored file. The earlier app's reader took `null` for absent, so files may hold it. */
export const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();

/** One of a fixed set of words, in any letter case. */
export const anyCase = <T extends z.ZodType<string, string>>(words: T) =>
  z.string().trim().toLowerCase().pipe(words);

/** A date must carry its zone: without one, the same file would mean different times on different machines. */
export const storedDate = z
  .string()
  .refine(
    (text) => /^\d{4}-\d\d-\d\d[T ].*(Z|[+-]\d\d:?\d\d)$/i.test(text) && !Number.isNaN(Date.parse(text)),
    {
      error: 'expected a date with its time zone, such as 2026-05-26T09:14:03Z',
    },
  );

/** Whole seconds in UTC, as the earlier app wrote them. */
export const toStoredDate = (date: Date) => date.toISOString().replace(/\.\d+Z$/, 'Z');

/** Something on disk that could not be read. It is kept as it is. */
export interface Problem {
  /** Path from the conversation's folder. */
  file: string;
  line?: number;
  /** For a transcript line: how many readable entries come before it. */
  position?: number;
  message: string;
}
