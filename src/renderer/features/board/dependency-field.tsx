import { Autocomplete } from '@base-ui/react/autocomplete';
import { X } from 'lucide-react';
import { useCallback, useId, useRef, useState } from 'react';
import { type Card, laneLabels, laneOf } from '../../../core/contract/board.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { useLoaded } from '../../ui/use-loaded.ts';

export type Dependency = Pick<Card, 'id' | 'title' | 'project_id'>;

interface Props {
  project: string;
  ownID: string | undefined;
  value: Dependency[];
  error: string | undefined;
  onChange(value: Dependency[]): void;
}

export function DependencyField({ project, ownID, value, error, onChange }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [words, setWords] = useState('');
  const found = useLoaded(useCallback(() => api.board.find({ project, words }), [project, words]));
  const offered = found.value?.filter(
    (card) => card.id !== ownID && !value.some((other) => other.id === card.id),
  );

  function remove(removed: Dependency) {
    onChange(value.filter((other) => other !== removed));
    input.current?.focus();
  }

  return (
    <div className="text-field">
      <label htmlFor={id}>Waits for</label>
      {value.length > 0 && (
        <ul className="chosen-tasks row wrap">
          {value.map((other) => (
            <li key={other.id} className="chip">
              <span className="cut">{other.title}</span>
              <Button
                look="quiet"
                icon={X}
                label={`Do not wait for ${other.title}`}
                onClick={() => remove(other)}
              />
            </li>
          ))}
        </ul>
      )}
      <Autocomplete.Root
        items={offered ?? []}
        mode="none"
        openOnInputClick
        autoHighlight="always"
        value={words}
        onValueChange={(next, { reason }) => setWords(reason === 'item-press' ? '' : next)}
        itemToStringValue={(card: Card) => card.title}
      >
        <Autocomplete.Input
          ref={input}
          id={id}
          className="field"
          placeholder="Find a task by its title"
          // Enter chooses a task here, and must not save the form without it.
          onKeyDown={(event) => event.key === 'Enter' && words && event.preventDefault()}
          {...describedByError(`${id}-error`, error)}
        />
        <Autocomplete.Portal>
          <Autocomplete.Positioner align="start" sideOffset={4}>
            <Autocomplete.Popup className="popup">
              {!offered?.length && (
                <p className="popup-item soft" role="status">
                  {found.error
                    ? messageOf(found.error)
                    : offered
                      ? 'No other task in this project matches.'
                      : 'Searching…'}
                </p>
              )}
              <Autocomplete.List aria-label="Tasks">
                {(card: Card) => (
                  <Autocomplete.Item
                    key={card.id}
                    value={card}
                    className="popup-item"
                    onClick={() =>
                      onChange([...value, { id: card.id, title: card.title, project_id: project }])
                    }
                  >
                    <span className="grow cut">{card.title}</span>
                    <span className="soft">{laneLabels[laneOf(card)]}</span>
                  </Autocomplete.Item>
                )}
              </Autocomplete.List>
            </Autocomplete.Popup>
          </Autocomplete.Positioner>
        </Autocomplete.Portal>
      </Autocomplete.Root>
      <FieldError id={`${id}-error`} error={error} />
    </div>
  );
}
