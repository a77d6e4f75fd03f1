import { type FocusEvent, type KeyboardEvent, useMemo, useState } from 'react';
import type { BoardOverview, Card } from '../../../core/contract/board.ts';
import { limits } from '../../../core/contract/limits.ts';
import { PickList } from '../../ui/pick-list.tsx';
import { TaskCard } from './card.tsx';
import { type ColumnName, columnOf } from './columns.ts';
import { activeProjects, openTask, useFilter } from './store.ts';

interface Props {
  overview: BoardOverview;
  onReach(name: ColumnName, count: number): void;
}

const idOf = (card: Card) => card.id;

const whenEmpty: Partial<Record<ColumnName, string>> = {
  'To do': 'Nothing is waiting.',
  'In progress': 'No agent is at work.',
  Review: 'Nothing needs you.',
  Done: 'Nothing is approved yet.',
};

function Column({
  name,
  overview,
  titles,
  onReach,
}: Props & { name: ColumnName; titles: Map<string, string> }) {
  const { cards, total } = useMemo(() => columnOf(overview, name), [overview, name]);
  const [selected, setSelected] = useState<string>();
  const namesProjects = useFilter(({ project }) => !project) && activeProjects(overview).length > 1;

  function selectFirst({ target }: FocusEvent) {
    if (target.matches(':focus-visible') && !cards.some(({ id }) => id === selected))
      setSelected(cards[0]?.id);
  }

  return (
    <section className="board-column" aria-label={name} onFocus={selectFirst}>
      <h2 className="row">
        <i className="dot" />
        {name} <span className="soft">{total.toLocaleString('en')}</span>
      </h2>
      {total === 0 && <p className="soft">{whenEmpty[name]}</p>}
      <PickList
        label={name}
        items={cards}
        total={total}
        keyOf={idOf}
        selected={selected}
        onSelect={setSelected}
        onOpen={openTask}
        onReach={(count) => onReach(name, count)}
        rowHeight={64}
      >
        {(card) => (
          <TaskCard
            card={card}
            project={
              namesProjects ? overview.projects.find(({ id }) => id === card.project_id)?.name : undefined
            }
            titles={titles}
          />
        )}
      </PickList>
      {cards.length >= limits.board.pageSize && total > cards.length && (
        <p className="soft">These are the first {cards.length.toLocaleString('en')}. Filter to see others.</p>
      )}
    </section>
  );
}

function moveAcross({ key, currentTarget, target }: KeyboardEvent) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step) return;
  const lists = [...currentTarget.querySelectorAll<HTMLElement>('.pick-list')];
  const from = lists.indexOf(target as HTMLElement);
  const ahead = step > 0 ? lists.slice(from + 1) : lists.slice(0, from).reverse();
  ahead.find((list) => list.querySelector('[role="option"]'))?.focus();
}

export function Columns(props: Props) {
  const { lanes } = props.overview;
  const titles = useMemo(
    () => new Map(Object.values(lanes).flatMap(({ cards }) => cards.map(({ id, title }) => [id, title]))),
    [lanes],
  );
  const column = (name: ColumnName) => <Column name={name} titles={titles} {...props} />;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only passes the focus between its lists
    <div className="board" onKeyDown={moveAcross}>
      <div>
        {lanes.failed.total > 0 && column('Failed')}
        {column('To do')}
      </div>
      {column('In progress')}
      {column('Review')}
      {column('Done')}
    </div>
  );
}
