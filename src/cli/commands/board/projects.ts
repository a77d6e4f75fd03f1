import { activeProject, findProject, listProjects } from '../../../core/board/find-project.ts';
import { createProject, editProject, useProject } from '../../../core/board/projects.ts';
import { countTasks } from '../../../core/board/queries.ts';
import type { Project } from '../../../core/contract/board.ts';
import { newProjectSchema, parseFields } from '../../../core/contract/board-input.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { type Cell, table } from './rows.ts';
import { type BoardFlags, projectOf, withBoard } from './with-board.ts';

export const create = (name: string, flags: BoardFlags & { description?: string }) =>
  withBoard(flags, async (store) => {
    const { description } = flags;
    const project = await createProject(store, parseFields(newProjectSchema, { name, description }));
    if (flags.json) return printJson(project, 2);
    err.line(inertLine(`Created project “${project.name}”. \`riff project use\` makes it the active one.`));
    out.line(project.id);
  });

export const list = (flags: BoardFlags & { all?: boolean }) =>
  withBoard(flags, async (store) => {
    const projects = listProjects(store, flags.all);
    if (flags.json) return printJson(projects, 2);
    // This list is where someone whose active project is missing comes to choose another.
    const active = await activeProject(store).catch(() => undefined);
    const rows = projects.map(({ id, name, status, description }): Cell[] => {
      const { done, ...others } = countTasks(store, { projectID: id });
      return [
        [id === active?.id ? '*' : ''],
        [name, 'bold'],
        [id, 'dim'],
        [`${Object.values(others).reduce((sum, total) => sum + total)} open, ${done} done`],
        [status === 'archived' ? status : '', 'yellow'],
        [description ?? '', 'dim'],
      ];
    });
    out.line(table(rows));
  });

export const use = (name: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const project = findProject(store, name);
    await useProject(store, project.id);
    err.line(inertLine(`The active project is now “${project.name}”.`));
    const here = await projectOf(store, flags).catch(() => project);
    if (here.id !== project.id)
      err.line(inertLine(`In this repository, riff.yaml still chooses “${here.name}”.`));
  });

export const which = (flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const project = await projectOf(store, flags);
    if (flags.json) printJson(project, 2);
    else out.line(inertLine(project.name));
  });

export const setStatus = (typed: string, status: Project['status'], flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const { name } = await editProject(store, findProject(store, typed).id, { status });
    const state = status === 'archived' ? 'archived. `riff project unarchive` undoes that' : 'open';
    err.line(inertLine(`Project “${name}” is ${state}.`));
  });
