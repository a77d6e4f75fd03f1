import { z } from 'zod';
import { optional } from './stored.ts';

/** A reference to a file, as checked by code when the turn was recorded. */
export const citationSchema = z.looseObject({
  /** Exactly as it stands in the turn, such as `export.ts:88`. */
  label: z.string(),
  /** Words that the turn attributes to that file. */
  quote: optional(z.string()),
  found: z.boolean(),
  /** Why not. */
  reason: optional(z.string()),
  /** The absolute path, where the file exists. */
  path: optional(z.string()),
  line: optional(z.int()),
  endLine: optional(z.int()),
});
export type Citation = z.infer<typeof citationSchema>;

/** The cited lines and a few around them, as the file is now. */
export interface Excerpt {
  path: string;
  firstLine: number;
  lines: string[];
}

export const describeFailedCitation = ({ label, quote, reason }: Citation) =>
  `${label}${quote ? ` “${quote}”` : ''}: ${reason}`;
