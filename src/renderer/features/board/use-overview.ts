import { useEffect, useState } from 'react';
import type { Lane } from '../../../core/contract/board.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api, follow } from '../../connection/index.ts';
import { type ColumnName, columnLanes, limitFor } from './columns.ts';
import { activeProjects, showProject, useBoard, useFilter } from './store.ts';

/** Keeps `useBoard` live for as long as the caller is mounted. */
export function useLiveOverview() {
  const { project, initiative } = useFilter();
  const [limits, setLimits] = useState<Partial<Record<Lane, number>>>({});

  useEffect(
    () =>
      follow(
        (signal) =>
          api.board.watch(
            { project: project || undefined, initiative: initiative || undefined, limits },
            { signal },
          ),
        (overview) => {
          // The remembered project may have been archived.
          if (project && !activeProjects(overview).some(({ id }) => id === project)) showProject('');
          else useBoard.setState({ overview, answers: `${project} ${initiative}`, error: undefined });
        },
        (error) => useBoard.setState({ error: messageOf(error) }),
      ),
    [project, initiative, limits],
  );
  useEffect(() => () => useBoard.setState({}, true), []);

  return {
    retry: () => setLimits({}),
    reach(name: ColumnName, count: number) {
      const limit = limitFor(count);
      setLimits((before) =>
        columnLanes[name].every((lane) => (before[lane] ?? limitFor(0)) === limit)
          ? before
          : { ...before, ...Object.fromEntries(columnLanes[name].map((lane) => [lane, limit])) },
      );
    },
  };
}
