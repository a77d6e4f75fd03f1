import { Popover } from '@base-ui/react/popover';
import { TriangleAlert, Undo2 } from 'lucide-react';
import { messageOf } from '../../../core/contract/errors.ts';
import { firstWords, plural } from '../../../core/contract/format.ts';
import type { Template } from '../../../core/contract/library.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Note, WithCode } from '../../ui/notes.tsx';
import { useLoaded } from '../../ui/use-loaded.ts';
import { useNewChat } from './store.ts';
import { bringBack, startFrom, takePrompt } from './templates.ts';
import './templates.css';

const CHIPS = 4;
const headings: Record<Template['kind'], string> = {
  'built-in': 'Built in',
  template: 'Your templates',
  draft: 'Drafts',
};

const kindLabels = { 'built-in': undefined, template: 'Your template', draft: 'Draft' };

const listTemplates = () => api.templates.list();

const summaryOf = ({ description, debate }: Template) =>
  description ?? (firstWords(debate.prompt, 90) || debate.roles.map(({ name }) => name).join(', '));

function More({
  templates,
  problems,
  chosen,
}: {
  templates: Template[];
  problems: string[];
  chosen: boolean;
}) {
  return (
    <Popover.Root>
      <Popover.Trigger className="chip" data-chosen={chosen}>
        More…
        {problems.length > 0 && <TriangleAlert role="img" aria-label={plural(problems.length, 'problem')} />}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner align="end" sideOffset={6}>
          <Popover.Popup className="popup template-list" aria-label="Templates and drafts">
            {Object.entries(headings).map(([kind, heading]) => {
              const group = templates.filter((template) => template.kind === kind);
              return (
                group.length > 0 && (
                  <section key={kind} aria-label={heading}>
                    <p className="pick-heading">{heading}</p>
                    {group.map((template) => (
                      <Popover.Close
                        key={template.id}
                        className="popup-item"
                        onClick={() => startFrom(template)}
                      >
                        <b>{template.name}</b> <span className="soft">{summaryOf(template)}</span>
                      </Popover.Close>
                    ))}
                  </section>
                )
              );
            })}
            {problems.length > 0 && (
              <section aria-label="Could not be read">
                <p className="pick-heading">Could not be read</p>
                {problems.map((problem) => (
                  <Note key={problem} warning>
                    <WithCode text={problem} />
                  </Note>
                ))}
              </section>
            )}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** The list is read each time the sheet opens, since drafts are edited outside the window. */
export function TemplateChips() {
  const { value, error } = useLoaded(listTemplates);
  const current = useNewChat((draft) => draft.template);
  if (!value && !error) return null;
  const { templates, problems } = value ?? { templates: [], problems: [messageOf(error)] };
  const chips = templates.filter(({ kind }) => kind === 'built-in').slice(0, CHIPS);
  const rest = templates.filter((template) => !chips.includes(template));
  const isChosen = ({ id, kind }: Template) => id === current?.id && kind === current.kind;
  return (
    <div className="row template-chips">
      <span className="soft">Start from</span>
      {chips.map((template) => (
        <button
          key={template.id}
          type="button"
          className="chip"
          title={template.description}
          aria-pressed={isChosen(template)}
          onClick={() => startFrom(template)}
        >
          {template.name}
        </button>
      ))}
      <More templates={rest} problems={problems} chosen={rest.some(isChosen)} />
    </div>
  );
}

const losses = {
  roles: 'Your roles were',
  prompt: 'Your prompt was',
  'set-up': 'What you had typed here was',
};

/** Says what the chosen template is, and offers back whatever it replaced. */
export function TemplateNotes() {
  const { template, prompt, replaced } = useNewChat();
  const last = replaced.at(-1);
  const about = template && (template.description ?? kindLabels[template.kind]);
  const hasOtherPrompt = template && /\S/.test(template.debate.prompt) && template.debate.prompt !== prompt;
  return (
    <div className="template-notes soft">
      {template && about && (
        <p className="row">
          <span className="grow">
            <b>{template.name}</b> · {about}
          </span>
          {hasOtherPrompt && (
            <Button look="quiet" onClick={() => takePrompt(template)}>
              Use its prompt
            </Button>
          )}
        </p>
      )}
      {last && (
        <p className="row" role="status">
          <span className="grow">{losses[last.what]} replaced.</span>
          <Button look="quiet" icon={Undo2} onClick={bringBack}>
            Bring back
          </Button>
        </p>
      )}
    </div>
  );
}
