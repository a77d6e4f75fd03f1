import { z } from 'zod';
import {
  createKey,
  hashOfKeyNamed,
  type IssuedKey,
  listKeys,
  noSuchKey,
  revokeKey,
  rotateKey,
} from '../../../core/board/keys.ts';
import { keyScopes } from '../../../core/contract/board.ts';
import { nameSchema, parseFields } from '../../../core/contract/board-input.ts';
import { invalidField } from '../../../core/contract/errors.ts';
import { loadToken } from '../../../server/access.ts';
import { signingSecret } from '../../../server/board/signature.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { type BoardFlags, homeOf, withBoard } from '../board/with-board.ts';
import { printTable } from './print-table.ts';

type KeyFlags = BoardFlags & { expires?: string };

const MINUTES: Record<string, number> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };
const MOST_YEARS = 100;

function lifeOf({ expires }: KeyFlags): number | undefined {
  if (expires === undefined) return undefined;
  // Not a capital M, which may mean months.
  const [, count, unit = ''] = /^(\d+) *([mhdwHDW])$/.exec(expires.trim()) ?? [];
  const minutes = Number(count) * (MINUTES[unit.toLowerCase()] ?? 0);
  if (minutes > 0 && minutes <= MOST_YEARS * 365 * 24 * 60) return minutes * 60_000;
  throw invalidField(
    '--expires',
    `Expected minutes, hours, days or weeks, such as 30m, 12h, 7d or 4w, up to ${MOST_YEARS} years.`,
  );
}

function scopesOf(list: string) {
  const words = list.toLowerCase().match(/[^\s,]+/g) ?? [''];
  return words.map((word) => {
    const scope = keyScopes.find((known) => known === word);
    if (!scope) throw invalidField('--scopes', `“${word}” is not one of ${keyScopes.join(', ')}.`);
    return scope;
  });
}

/** With its year, since keys can last that long. */
const when = (iso: string | null) =>
  iso ? new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : 'never';

function printIssued(key: IssuedKey, { json }: BoardFlags): void {
  if (json) {
    printJson(key, 2);
    return;
  }
  out.line(key.key);
  const expiry = key.expires_at ? `expires ${when(key.expires_at)}` : 'does not expire';
  err.line(
    inertLine(`“${key.name}” has ${key.scopes.join(', ')} and ${expiry}. It will not be shown again.`),
  );
}

export async function createCommand(flags: KeyFlags & { name: string; scopes: string }): Promise<void> {
  const { '--name': name } = parseFields(z.object({ '--name': nameSchema }), { '--name': flags.name });
  const wanted = { name, scopes: scopesOf(flags.scopes), lifeMs: lifeOf(flags) };
  printIssued(await withBoard(flags, (store) => createKey(store, wanted)), flags);
}

export async function rotateCommand(name: string, flags: KeyFlags): Promise<void> {
  printIssued(await withBoard(flags, (store) => rotateKey(store, name.trim(), lifeOf(flags))), flags);
}

export async function revokeCommand(name: string, flags: BoardFlags): Promise<void> {
  await withBoard(flags, (store) => revokeKey(store, name.trim()));
  out.line(`Revoked “${inertLine(name)}”.`);
}

export async function listCommand(flags: BoardFlags): Promise<void> {
  const keys = await withBoard(flags, listKeys);
  if (flags.json) return printJson(keys, 2);
  if (keys.length === 0)
    return err.line('No keys yet. Make one: riff keys create --name ci --scopes tasks:write');
  printTable(
    ['NAME', 'KEY', 'STATUS', 'EXPIRES', 'LAST USED', 'SCOPES'],
    keys.map((key) => [
      key.name,
      `${key.key_prefix}…`,
      key.status,
      when(key.expires_at),
      when(key.last_used),
      key.scopes.join(),
    ]),
  );
}

export async function printSigningSecret(name: string, flags: BoardFlags): Promise<void> {
  const hash = await withBoard(flags, (store) => hashOfKeyNamed(store, name.trim()));
  if (!hash) throw noSuchKey(name);
  const secret = signingSecret(await loadToken(homeOf(flags), 'daemon'), hash);
  const path = `/api/v1/hooks/ingest?${new URLSearchParams({ key: name.trim() })}`;
  if (flags.json) return printJson({ secret, path });
  out.line(secret);
  err.line(`Have the sender sign with it, and post JSON to the bridge at ${path}`);
}
