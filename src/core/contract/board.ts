// The task board's shapes. Keys are in snake case, because REST and MCP send them as they are.
// No zod here: commands that only read would pay for loading it. board-input.ts has the schemas.

export const taskStatuses = ['available', 'claimed', 'working', 'review', 'done', 'failed'] as const;
export type TaskStatus = (typeof taskStatuses)[number];

/** A task's status, but `blocked` for an available one whose dependencies are not all done. */
export const lanes = ['blocked', ...taskStatuses] as const;
export type Lane = (typeof lanes)[number];

export const laneLabels: Record<Lane, string> = {
  blocked: 'Blocked',
  available: 'Available',
  claimed: 'Claimed',
  working: 'Working',
  review: 'Review',
  done: 'Done',
  failed: 'Failed',
};

/** By priority. */
export const priorityLabels = ['Urgent', 'High', 'Normal', 'Low'] as const;
export const DEFAULT_PRIORITY = 2;
export const DEFAULT_PROJECT = 'default';

export const resultTypes = ['diff', 'pr_url', 'file', 'text'] as const;
export interface TaskResult {
  result_type: (typeof resultTypes)[number];
  result_data: string;
  summary: string | null;
}

/** Enough of a task to list it. */
export interface Card {
  id: string;
  project_id: string;
  title: string;
  status: TaskStatus;
  priority: number;
  initiative: string | null;
  claimed_by: string | null;
  /** The dependencies that are not done. */
  blocked_by: string[];
  /** Someone with an API key wrote part of it, so `riff work` leaves it until a person allows it. */
  held: boolean;
  /** There is feedback that no result has answered yet. */
  has_feedback: boolean;
  /** Grows with every change. Sent back as `seen`, it keeps a person from acting on what they have not read. */
  version: number;
  created_at: string;
  updated_at: string;
}

export interface BoardTask extends Card {
  description: string | null;
  scope: string | null;
  source: string | null;
  source_session_id: string | null;
  context: Record<string, unknown> | null;
  dependencies: string[];
  result: TaskResult | null;
  /** The build in which `riff work` took it on. */
  build_id: string | null;
}

export const laneOf = ({ status, blocked_by }: Card): Lane =>
  status === 'available' && blocked_by.length > 0 ? 'blocked' : status;

export interface Project {
  id: string;
  name: string;
  description: string | null;
  status: 'active' | 'archived';
  created_at: string;
}

export interface BoardAgent {
  agent_id: string;
  runtime: string | null;
  capabilities: string[];
  /** The name of the only project in which it may claim. */
  scope: string | null;
  connected_at: string;
  /** One that came by REST counts as disconnected after a lease's length of silence. */
  status: 'idle' | 'working' | 'disconnected';
  /** The ids of the tasks that it has claimed or is working on. */
  tasks: string[];
}

export interface BoardEventData {
  'task.created': { task: BoardTask };
  'task.updated': { task: BoardTask };
  'task.removed': { task_id: string };
  'task.claimed': { task: BoardTask; agent_id: string };
  'task.status_changed': { task_id: string; status: TaskStatus; message?: string };
  'task.result_submitted': { task_id: string; result_type: TaskResult['result_type'] };
  'task.feedback_given': { task_id: string; feedback: string };
  'task.completed': { task_id: string };
  'task.failed': { task_id: string; message?: string };
  'agent.registered': { agent: BoardAgent };
  'agent.disconnected': { agent_id: string };
  'project.created': { project: Project };
  'project.updated': { project: Project };
}
export type BoardEventType = keyof BoardEventData;

/** One thing that happened to a task. */
export interface HistoryEntry {
  id: number;
  type: BoardEventType;
  timestamp: string;
  /** An agent's id or a key's name. Null for the person, and for Riff itself. */
  by: string | null;
  status?: TaskStatus;
  /** A status message, a failure's cause, or feedback. */
  text?: string;
  result?: TaskResult;
}

export function describeHistory({ type, by, status }: HistoryEntry): string {
  const moves: Partial<Record<TaskStatus, string>> = {
    available: 'Made available',
    working: 'Worked on',
    review: 'Sent to review',
  };
  const deeds: Partial<Record<BoardEventType, string>> = {
    'task.created': 'Added',
    'task.claimed': 'Claimed',
    'task.status_changed': status && moves[status],
    'task.result_submitted': 'Result submitted',
    'task.feedback_given': 'Feedback given',
    'task.completed': 'Approved',
    'task.failed': 'Marked as failed',
  };
  return `${deeds[type] ?? 'Edited'}${by ? ` by ${by}` : ''}`;
}

export interface TaskDetail {
  task: BoardTask;
  /** Oldest first, with every result and all feedback. */
  history: HistoryEntry[];
  dependencies: Card[];
}

export interface BoardOverview {
  /** Archived ones too. */
  projects: Project[];
  /** The id of the project that takes a task when none is named. */
  activeProject: string;
  initiatives: string[];
  agents: BoardAgent[];
  /** The first cards of each lane, by priority and age; in `done`, the latest first. */
  lanes: Record<Lane, { total: number; cards: Card[] }>;
}

export const keyScopes = [
  'tasks:read',
  'tasks:write',
  'tasks:claim',
  'status:write',
  'result:write',
  'feedback:read',
  'feedback:write',
  'events:read',
  'admin',
] as const;
export type KeyScope = (typeof keyScopes)[number];

/** What an agent, or a debate, is told of a task. */
export function taskMarkdown({ title, description, context }: BoardTask): string {
  const facts = context && Object.keys(context).length > 0 && JSON.stringify(context, null, 2);
  return [title, description, facts && `Context:\n\n${facts.replace(/^/gm, '    ')}`]
    .filter(Boolean)
    .join('\n\n');
}
