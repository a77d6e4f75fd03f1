// The shapes of replies, for the OpenAPI document. The compiler holds them to the contract's types.
import { z } from 'zod';
import {
  type BoardAgent,
  type BoardTask,
  type HistoryEntry,
  type Project,
  resultTypes,
  taskStatuses,
} from '../../core/contract/board.ts';
import { errorStatuses } from './refusal.ts';

const text = z.string();
const maybeText = text.nullable();
const time = text.meta({ format: 'date-time' });
const status = z.enum(taskStatuses);
const result = z.object({ result_type: z.enum(resultTypes), result_data: text, summary: maybeText });

export const task = z
  .object({
    id: text,
    project_id: text,
    title: text,
    status,
    description: maybeText,
    priority: z.int(),
    scope: maybeText,
    initiative: maybeText,
    source: maybeText,
    source_session_id: maybeText,
    context: z.record(text, z.unknown()).nullable(),
    dependencies: z.array(text),
    blocked_by: z.array(text).describe('The dependencies that are not done.'),
    claimed_by: maybeText,
    result: result.nullable(),
    has_feedback: z.boolean(),
    held: z.boolean().describe('A key wrote part of it, so `riff work` waits until a person allows it.'),
    build_id: maybeText,
    version: z.int(),
    created_at: time,
    updated_at: time,
  })
  .meta({ id: 'Task' }) satisfies z.ZodType<BoardTask>;

export const brief = task
  .pick({ id: true, title: true, status: true, priority: true, scope: true, source: true })
  .meta({ id: 'Brief' });

export const project = z
  .object({
    id: text,
    name: text,
    description: maybeText,
    status: z.enum(['active', 'archived']),
    created_at: time,
  })
  .meta({ id: 'Project' }) satisfies z.ZodType<Project>;

export const agent = z
  .object({
    agent_id: text,
    runtime: maybeText,
    capabilities: z.array(text),
    scope: maybeText,
    connected_at: time,
    status: z.enum(['idle', 'working', 'disconnected']),
    tasks: z.array(text),
  })
  .meta({ id: 'Agent' }) satisfies z.ZodType<BoardAgent>;

export const historyEntry = z
  .object({
    id: z.int(),
    type: text,
    timestamp: time,
    by: maybeText,
    status: status.optional(),
    text: text.optional(),
    result: result.optional(),
  })
  .meta({ id: 'HistoryEntry' }) satisfies z.ZodType<Omit<HistoryEntry, 'type'>>;

export const ok = z.object({ ok: z.boolean() });

export const error = z
  .object({
    error: text,
    code: z.enum(Object.keys(errorStatuses)),
    fields: z.record(text, text).optional().describe('Messages by the dotted path of the input at fault.'),
  })
  .meta({ id: 'Error' });
