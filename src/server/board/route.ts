// A route as data, which both serves requests and writes the OpenAPI document.
import type { z } from 'zod';
import { type Actor, ownerOf } from '../../core/board/actor.ts';
import { activeProject, getProject } from '../../core/board/find-project.ts';
import type { TaskRef } from '../../core/board/queries.ts';
import type { BoardStore } from '../../core/board/store.ts';
import { stateOf } from '../../core/board/task-state.ts';
import type { KeyScope } from '../../core/contract/board.ts';
import type { Access, ApiContext, Caller } from './gate.ts';

export const BASE = '/api/v1';
export const PROJECT = '/projects/:project_id';

export interface Call<Body = unknown, Query = unknown> {
  store: BoardStore;
  context: ApiContext;
  caller: Caller;
  actor: Actor;
  body: Body;
  query: Query;
}

export interface Route<Body = unknown, Query = unknown, Reply = unknown> extends Access {
  /** The operation's id in OpenAPI. */
  name: string;
  summary: string;
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  /** Served under a project's prefix, and without one for the active project. */
  inProject?: boolean;
  /** A key needs all of them, or `admin`. */
  scopes: KeyScope[];
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** The request headers that it reads, and what each is for. */
  headers?: Record<string, string>;
  status?: 201;
  /** Without it, the reply is a stream of events. */
  reply?: z.ZodType<Reply>;
  answer(call: Call<Body, Query>): NoInfer<Reply> | Promise<NoInfer<Reply>>;
}

export const route = <Body, Query, Reply>(definition: Route<Body, Query, Reply>): Route => definition;

export const pathsOf = ({ path, inProject }: Route) => (inProject ? [PROJECT + path, path] : [path]);

export const paramOf = ({ context }: Call, name: string) => context.req.param(name) ?? '';

export async function projectOf(call: Call): Promise<string> {
  const id = paramOf(call, 'project_id');
  return (id ? getProject(call.store, id) : await activeProject(call.store)).id;
}

export async function taskOf(call: Call, id = paramOf(call, 'task_id')): Promise<TaskRef> {
  // An agent keeps its way to its own task when the person makes another project the active one.
  const isOwn = !paramOf(call, 'project_id') && stateOf(call.store, { id }).owner === ownerOf(call.actor);
  return isOwn ? { id } : { id, projectID: await projectOf(call) };
}

/** A page's tasks. If there are more, the reply links to them. */
export function paged<Task>({ context }: Call, { tasks, next }: { tasks: Task[]; next?: string }): Task[] {
  if (next) {
    const url = new URL(context.req.url);
    url.searchParams.set('cursor', next);
    context.header('Link', `<${url.pathname}${url.search}>; rel="next"`);
  }
  return tasks;
}
