// Every route there is, and the ones that are not about a task.
import { z } from 'zod';
import { version } from '../../../package.json';
import { getProject, listProjects } from '../../core/board/find-project.ts';
import { kickAgent, listAgents, registerAgent } from '../../core/board/presence.ts';
import { createProject, editProject } from '../../core/board/projects.ts';
import { newAgentSchema, newProjectSchema, projectEditSchema } from '../../core/contract/board-input.ts';
import { eventsRoute } from './event-stream.ts';
import { hookRoutes } from './hook-routes.ts';
import { describeApi } from './openapi.ts';
import * as replies from './replies.ts';
import { PROJECT, paramOf, type Route, route } from './route.ts';
import { taskRoutes } from './task-routes.ts';

let document: Record<string, unknown> | undefined;

export const routes: Route[] = [
  ...taskRoutes,
  ...hookRoutes,
  eventsRoute,
  route({
    name: 'addProject',
    summary: 'Add a project',
    method: 'POST',
    path: '/projects',
    scopes: ['admin'],
    body: newProjectSchema,
    status: 201,
    reply: replies.project,
    answer: ({ store, body }) => createProject(store, body),
  }),
  route({
    name: 'listProjects',
    summary: 'List the projects',
    method: 'GET',
    path: '/projects',
    scopes: ['tasks:read'],
    query: z.object({ include_archived: z.stringbool({ error: 'Expected true or false.' }).optional() }),
    reply: z.array(replies.project),
    answer: ({ store, query }) => listProjects(store, query.include_archived),
  }),
  route({
    name: 'getProject',
    summary: 'Read a project',
    method: 'GET',
    path: PROJECT,
    scopes: ['tasks:read'],
    reply: replies.project,
    answer: (call) => getProject(call.store, paramOf(call, 'project_id')),
  }),
  route({
    name: 'editProject',
    summary: 'Rename, describe, archive or restore a project',
    method: 'PATCH',
    path: PROJECT,
    scopes: ['admin'],
    body: projectEditSchema,
    reply: replies.project,
    answer: (call) => editProject(call.store, paramOf(call, 'project_id'), call.body),
  }),
  route({
    name: 'registerAgent',
    summary: 'Register an agent, or replace its registration',
    method: 'POST',
    path: '/agents',
    scopes: ['admin'],
    body: newAgentSchema,
    status: 201,
    reply: replies.agent,
    answer: ({ store, actor, body }) => registerAgent(store, actor, body),
  }),
  route({
    name: 'listAgents',
    summary: 'List the agents',
    method: 'GET',
    path: '/agents',
    scopes: ['admin'],
    reply: z.array(replies.agent),
    answer: ({ store }) => listAgents(store),
  }),
  route({
    name: 'removeAgent',
    summary: 'Remove an agent and free its claims',
    method: 'DELETE',
    path: '/agents/:agent_id',
    scopes: ['admin'],
    reply: replies.ok,
    async answer(call) {
      await kickAgent(call.store, paramOf(call, 'agent_id'));
      return { ok: true };
    },
  }),
  route({
    name: 'health',
    summary: 'Whether the daemon is up',
    method: 'GET',
    path: '/health',
    open: true,
    scopes: [],
    reply: replies.ok.extend({ version: z.string() }),
    answer: () => ({ ok: true, version }),
  }),
  route({
    name: 'describeApi',
    summary: 'This document',
    method: 'GET',
    path: '/openapi.json',
    open: true,
    scopes: [],
    reply: z.record(z.string(), z.unknown()),
    answer: (): Record<string, unknown> => (document ??= describeApi(routes, version)),
  }),
];
