// The board's code is fetched when its tab is first shown.
import { lazy, Suspense } from 'react';
import { Loading } from '../../ui/notes.tsx';

const Pane = lazy(async () => ({ default: (await import('./board-pane.tsx')).BoardPane }));
const Filters = lazy(async () => ({ default: (await import('./board-sidebar.tsx')).BoardSidebar }));

export const BoardPane = () => (
  <Suspense fallback={<Loading />}>
    <Pane />
  </Suspense>
);

export const BoardSidebar = () => (
  <Suspense>
    <Filters />
  </Suspense>
);
