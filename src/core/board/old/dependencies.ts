// The old daemon stored any dependency it was given. Here each becomes a task that can be done, or is dropped.
import { findCycle } from '../../contract/cycles.ts';
import { titleOf } from '../dependencies.ts';
import type { BoardStore } from '../store.ts';
import { jsonOf, listOf } from './values.ts';

export interface Arrival {
  id: string;
  project_id: string;
  title: string;
  /** The column as it was. */
  dependencies: string | undefined;
  mended: string[];
}

/** Finds a project's task by title. A manifest that was imported twice left namesakes, of which the next is meant. */
function titleFinder(tasks: Arrival[]) {
  const places = new Map<string, number[]>();
  for (const [place, { project_id, title }] of tasks.entries()) {
    const key = `${project_id}:${title.trim()}`;
    places
      .set(key, places.get(key) ?? [])
      .get(key)
      ?.push(place);
  }
  return (projectID: string, title: string, from: number) => {
    const found = places.get(`${projectID}:${title.trim()}`);
    return tasks[found?.find((place) => place > from) ?? found?.at(-1) ?? -1]?.id;
  };
}

/** Inside a write, once the tasks are in. */
export function importDependencies(store: BoardStore, tasks: Arrival[]): void {
  const byTitle = titleFinder(tasks);
  const links = new Map<string, { task: Arrival; place: number; ids: Set<string> }>();
  for (const [place, task] of tasks.entries()) {
    const ids = new Set<string>();
    if (!Array.isArray(jsonOf(task.dependencies) ?? []))
      task.mended.push(`Its dependencies were not a list, but ${task.dependencies}.`);
    for (const named of listOf(task.dependencies)) {
      const id = titleOf(store, named) === undefined ? byTitle(task.project_id, named, place) : named;
      if (!id) task.mended.push(`It no longer waits for “${named}”, which is no task.`);
      else if (ids.has(id)) task.mended.push(`It named “${named}” twice among its dependencies.`);
      else if (id !== named) task.mended.push(`It waited for the title “${named}”, and now waits for ${id}.`);
      if (id) ids.add(id);
    }
    if (ids.size > 0) links.set(task.id, { task, place, ids });
  }

  const next = (id: string) => [...(links.get(id)?.ids ?? [])];
  for (let cycle = findCycle(links.keys(), next); cycle; cycle = findCycle(links.keys(), next)) {
    // The oldest task of a cycle goes first.
    const members = cycle.flatMap((id) => links.get(id) ?? []);
    const oldest = members.reduce((first, other) => (other.place < first.place ? other : first));
    const dropped = cycle[cycle.indexOf(oldest.task.id) + 1] as string;
    oldest.ids.delete(dropped);
    oldest.task.mended.push(
      `It no longer waits for “${titleOf(store, dropped)}” (${dropped}), which waits for it in turn.`,
    );
  }

  for (const [id, { ids }] of links) {
    for (const [position, other] of [...ids].entries())
      store.run('INSERT INTO dependencies VALUES (?, ?, ?)', id, other, position);
    store.run(
      `UPDATE tasks SET blockers = (SELECT count(*) FROM dependencies JOIN tasks AS other ON other.id = depends_on
         WHERE task_id = tasks.id AND other.status != 'done') WHERE id = ?`,
      id,
    );
  }
}
