import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { BoardOverview, Card } from '../../../core/contract/board.ts';
import { api } from '../../connection/index.ts';
import { showView } from '../../shell/view.ts';

/** A project's id and an initiative's name. Blank is all of them. */
export const useFilter = create(persist(() => ({ project: '', initiative: '' }), { name: 'riff.board' }));

interface Board {
  /** Absent until the first answer, and while the tab is not shown. */
  overview?: BoardOverview;
  /** The filter that `overview` answers, which lags behind the chosen one. */
  answers?: string;
  error?: string;
  opened?: Card;
  adding?: boolean;
}

export const useBoard = create<Board>(() => ({}));

export const showProject = (project: string) => useFilter.setState({ project, initiative: '' });

export const openTask = (opened: Card) => useBoard.setState({ opened });
export const closeTask = () => useBoard.setState({ opened: undefined });

export function openNewTask(): void {
  showView('board');
  useBoard.setState({ adding: true });
}

export async function sendPlanToBoard(buildID: string): Promise<void> {
  const { project, initiative } = await api.board.sendPlan({ buildID });
  useFilter.setState({ project: project.id, initiative });
  showView('board');
}

export const activeProjects = ({ projects }: BoardOverview) =>
  projects.filter(({ status }) => status === 'active');
