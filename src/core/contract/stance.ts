import { z } from 'zod';

export const stanceSchema = z.looseObject({
  position: z.string(),
  /** `added`: the same position, with a new argument or evidence. `same`: nothing new. */
  shift: z.enum(['moved', 'added', 'same']),
});
export type Stance = z.infer<typeof stanceSchema>;

export const stanceLabels: Record<Stance['shift'], string | undefined> = {
  moved: 'Moved',
  added: undefined,
  same: 'Nothing new',
};

/** A longer last line is part of the reply, however it begins. */
export const LONGEST_STANCE_LINE = 600;

function lastLine(text: string): { start: number; line?: string } {
  const end = text.trimEnd().length;
  const start = text.lastIndexOf('\n', end - 1) + 1;
  // Models like to dress the line in bold or code.
  return {
    start,
    line: end - start > LONGEST_STANCE_LINE ? undefined : text.slice(start, end).replace(/\*|`/g, '').trim(),
  };
}

/** Takes a closing `STANCE: moved | position` off a reply. Any other reply comes back as it is. */
export function splitStance(reply: string): { text: string; stance?: Stance } {
  const { start, line = '' } = lastLine(reply);
  const [, word = '', position] = /^stance ?: ?[([]?(\w+)[)\]]? ?[|:·–—-] ?(\S.*)$/i.exec(line) ?? [];
  const shift = stanceSchema.shape.shift.safeParse(word.toLowerCase());
  if (!shift.success || !position) return { text: reply };
  return {
    text: reply.slice(0, start).trimEnd(),
    stance: { shift: shift.data, position },
  };
}

/** A reply that is still streaming, less a last line that is, or may become, its stance. */
export function withoutStanceLine(reply: string): string {
  const { start, line } = lastLine(reply);
  if (line === undefined) return reply;
  const hidden =
    /^stance ?:/i.test(line) || ('STANCE'.startsWith(line.toUpperCase()) && !reply.includes('\n', start));
  return hidden ? reply.slice(0, start) : reply;
}
