import type { BoardStore } from '../../../core/board/store.ts';
import { err, inertLine } from '../../output/terminal.ts';
import { type BoardFlags, projectOf } from './with-board.ts';

export interface FilterFlags extends BoardFlags {
  allProjects?: boolean;
  initiative?: string;
  limit?: number;
}

/** The tasks that the flags choose, and how to name them. */
export async function groupOf(store: BoardStore, flags: FilterFlags) {
  const project = flags.allProjects ? undefined : await projectOf(store, flags);
  const initiative = flags.initiative?.trim() || undefined;
  const place = project ? `project “${project.name}”` : 'all projects';
  return {
    projectID: project?.id,
    initiative,
    label: inertLine(initiative ? `${place}, initiative “${initiative}”` : place),
  };
}

export function sayIfMore(shown: number, total: number): void {
  if (total > shown) err.line(`${total - shown} more not shown. \`--limit ${total}\` shows them all.`);
}
