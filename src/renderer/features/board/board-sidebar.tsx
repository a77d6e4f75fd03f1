import { Plus } from 'lucide-react';
import { useState } from 'react';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Segments } from '../../ui/inputs.tsx';
import { NameField } from '../../ui/name-field.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { Agents } from './agents.tsx';
import { activeProjects, showProject, useBoard, useFilter } from './store.ts';

interface FilterProps {
  label: string;
  /** Values and their names. */
  choices: [string, string][];
  value: string;
  onChange(value: string): void;
}

const Filter = ({ label, choices, ...choice }: FilterProps) => (
  <Segments
    aria-label={label}
    options={choices.map(([value]) => value)}
    labels={Object.fromEntries(choices)}
    {...choice}
  />
);

function NewProject() {
  const [open, setOpen] = useState(false);
  const [name, setName] = useState('');
  const close = () => setOpen(false);

  async function create() {
    showProject((await api.board.createProject({ name })).id);
    setName('');
  }

  return (
    <>
      <Button look="quiet" icon={Plus} label="New project" onClick={() => setOpen(true)} />
      <Sheet open={open} onClose={close} size="small" title="New project">
        <SheetForm action="Create" run={create} onClose={close} fields={/^name$/}>
          {(errors) => <NameField label="Project name" value={name} onChange={setName} error={errors.name} />}
        </SheetForm>
      </Sheet>
    </>
  );
}

export function BoardSidebar() {
  const overview = useBoard((board) => board.overview);
  const { project, initiative } = useFilter();
  if (!overview) return null;
  // The chosen one stays in the list when its last task has gone.
  const initiatives = [...new Set([...overview.initiatives, initiative])].filter(Boolean);
  return (
    <div className="board-sidebar">
      <div className="row">
        <h2 className="pick-heading grow">Projects</h2>
        <NewProject />
      </div>
      <Filter
        label="Project"
        choices={[
          ['', 'All projects'],
          ...activeProjects(overview).map(({ id, name }): [string, string] => [id, name]),
        ]}
        value={project}
        onChange={showProject}
      />
      {initiatives.length > 0 && (
        <>
          <h2 className="pick-heading">Initiatives</h2>
          <Filter
            label="Initiative"
            choices={[['', 'All initiatives'], ...initiatives.map((name): [string, string] => [name, name])]}
            value={initiative}
            onChange={(initiative) => useFilter.setState({ initiative })}
          />
        </>
      )}
      <Agents overview={overview} />
    </div>
  );
}
