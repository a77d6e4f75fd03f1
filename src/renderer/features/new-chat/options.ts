// What both New chat and Edit set-up hold, as typed.
import type { Budget } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import type { NewDebate } from '../../../core/contract/new-debate.ts';

export interface FolderDraft {
  supportFolders: string[];
  /** A folder that is typed but not yet added. It counts all the same. */
  typedFolder: string;
}

export type BudgetDraft = Record<keyof Budget, string>;

export interface Options extends FolderDraft {
  webSearch: boolean;
  stopEarly: boolean;
  verdict: boolean;
  budget: BudgetDraft;
}

/** The paths of the errors that have a place beside one of these fields. */
export const OPTION_FIELDS = String.raw`supportFolders(\.\d+)?|budget(\.(usd|tokens))?`;

export const optionsOf = (from: Pick<NewDebate, Exclude<keyof Options, 'typedFolder'>>): Options => ({
  supportFolders: from.supportFolders ?? [],
  typedFolder: '',
  webSearch: from.webSearch ?? false,
  stopEarly: from.stopEarly ?? true,
  verdict: from.verdict ?? true,
  budget: { usd: String(from.budget?.usd ?? ''), tokens: String(from.budget?.tokens ?? '') },
});

export function withFolders(draft: FolderDraft, added = [draft.typedFolder]): FolderDraft {
  const folders = [...draft.supportFolders, ...added.map((folder) => folder.trim())];
  return { supportFolders: [...new Set(folders.filter(Boolean))], typedFolder: '' };
}

const EXPONENTS: Record<string, number> = { k: 3, m: 6 };

/** Takes `$2.50`, `200,000` and `1.5M`. Anything else, such as `2,50`, is NaN, which the core refuses. */
function amountOf(typed: string): number | undefined {
  if (!typed.trim()) return undefined;
  const [, digits, scale = ''] =
    /^\$?\s*((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)\s*([km])?$/i.exec(typed.trim()) ?? [];
  return Number(`${digits?.replaceAll(',', '')}e${EXPONENTS[scale.toLowerCase()] ?? 0}`);
}

export const budgetOf = ({ usd, tokens }: BudgetDraft): Budget => ({
  usd: amountOf(usd),
  tokens: amountOf(tokens),
});

/** Errors at or under the changed paths go, since they spoke of the old values. */
export const errorsAfter = (errors: FieldErrors, changed: string[]): FieldErrors =>
  Object.fromEntries(
    Object.entries(errors).filter(([path]) => !changed.some((stale) => `${path}.`.startsWith(`${stale}.`))),
  );
