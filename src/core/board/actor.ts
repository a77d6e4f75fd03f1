import { RiffError } from '../contract/errors.ts';

/** Who is calling. It comes from how the call arrived, never from what it says. */
export type Actor =
  | { kind: 'person' }
  | { kind: 'key'; id: string; name: string; admin: boolean }
  | { kind: 'connection'; id: string };

/** The window, the CLI and the local token. */
export const person: Actor = { kind: 'person' };

export const ownerOf = (actor: Actor) =>
  actor.kind === 'person' ? 'person' : actor.kind === 'key' ? `key:${actor.id}` : actor.id;

/** As a task's history shows it. */
export const nameOf = (actor: Actor) => (actor.kind === 'key' ? actor.name : null);

export const isInCharge = (actor: Actor) => actor.kind === 'person' || (actor.kind === 'key' && actor.admin);

export function requireInCharge(actor: Actor, deed: string): void {
  if (!isInCharge(actor)) throw new RiffError('FORBIDDEN', `Only a person, or an admin key, can ${deed}.`);
}
