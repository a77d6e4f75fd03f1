import { ChevronDown, ChevronUp, Plus } from 'lucide-react';
import { type KeyboardEvent, useRef } from 'react';
import { flushSync } from 'react-dom';
import { commands } from '../../../core/contract/commands.ts';
import { type Order, orderLabels, orders } from '../../../core/contract/conversation.ts';
import { deriveTitle, plural } from '../../../core/contract/format.ts';
import { Button } from '../../ui/button.tsx';
import { Segments } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { isPressOf, shortcutOf } from '../../ui/shortcuts.ts';
import { useErrorInView } from '../../ui/use-error-in-view.ts';
import { Billing } from '../runtimes/runtime-status.tsx';
import { useNeedsCli } from '../runtimes/store.ts';
import { Folders } from './folders.tsx';
import { NoCli } from './no-cli.tsx';
import { OptionFields } from './option-fields.tsx';
import { RoleList } from './role-list.tsx';
import { closeNewChat, edit, newSeat, submit, useNewChat } from './store.ts';
import { TemplateChips, TemplateNotes } from './template-chips.tsx';
import './new-chat.css';

const orderMeanings: Record<Order, string> = {
  'round-robin': 'One at a time, each hearing all that was said before.',
  'blind-opening': 'Round 1 side by side and unseen by each other, then one at a time.',
  'all-at-once': 'Every round side by side, each hearing the earlier rounds. The quickest.',
};

function startOnShortcut(event: KeyboardEvent) {
  if (!isPressOf('run', event)) return;
  event.preventDefault();
  void submit(true);
}

function Form() {
  const draft = useNewChat();
  const { prompt, roles, errors, busy } = draft;
  const needsCli = useNeedsCli();
  const form = useRef<HTMLFormElement>(null);
  const turns = Number(draft.rounds) * roles.length;

  useErrorInView(form, busy);

  const field = (name: 'prompt' | 'title' | 'rounds') => ({
    id: `new-${name}`,
    className: 'field',
    value: draft[name],
    onChange: (event: { target: { value: string } }) => edit({ [name]: event.target.value }),
    ...describedByError(`new-${name}-error`, errors[name]),
  });

  function addRole() {
    flushSync(() => edit({ roles: [...roles, newSeat(roles.length)] }));
    form.current?.querySelector<HTMLElement>('.role-editor:last-of-type input')?.focus();
  }

  function toggleOptions() {
    flushSync(() => edit({ showsOptions: !draft.showsOptions }));
    form.current?.querySelector('.option-fields')?.scrollIntoView({ block: 'nearest' });
  }

  return (
    // A plain Enter must not start something that is paid for.
    <form ref={form} onSubmit={(event) => event.preventDefault()}>
      <TemplateNotes />
      <div className="sheet-body">
        {needsCli && <NoCli />}
        <div className="stack">
          <textarea
            {...field('prompt')}
            aria-label="Prompt"
            placeholder="What should they argue about?"
            data-autofocus
          />
          <FieldError id="new-prompt-error" error={errors.prompt} />
        </div>
        <div className="new-facts">
          <label className="soft label" htmlFor="new-title">
            Title
          </label>
          <div className="stack">
            <input
              {...field('title')}
              placeholder={/\S/.test(prompt) ? deriveTitle(prompt) : 'From the prompt'}
            />
            <FieldError id="new-title-error" error={errors.title} />
          </div>
          <Folders value={draft} onChange={edit} errors={errors} />
        </div>
        <RoleList />
        <div className="new-options row wrap">
          <Button icon={Plus} onClick={addRole}>
            Add role
          </Button>
          <span className="grow" />
          <div className="row">
            <label className="soft" htmlFor="new-rounds">
              Rounds
            </label>
            <input {...field('rounds')} inputMode="numeric" />
          </div>
          <Segments
            aria-label="Order"
            aria-describedby="new-order"
            options={orders}
            labels={orderLabels}
            value={draft.order}
            onChange={(order) => edit({ order })}
          />
          <Button look="quiet" aria-expanded={draft.showsOptions} onClick={toggleOptions}>
            More options {draft.showsOptions ? <ChevronUp /> : <ChevronDown />}
          </Button>
        </div>
        <p id="new-order" className="soft">
          {orderMeanings[draft.order]}
        </p>
        <FieldError id="new-rounds-error" error={errors.rounds} />
        {draft.showsOptions && <OptionFields value={draft} onChange={edit} errors={errors} />}
        <FieldError error={errors.form} />
      </div>
      <div className="sheet-foot row">
        <div className="grow">
          {Number.isInteger(turns) && turns > 0 && (
            <p className="soft">
              Up to {plural(turns, 'turn')}
              {draft.verdict && ' and a verdict'}
            </p>
          )}
          {!needsCli && <Billing runtimes={roles.map(({ runtime }) => runtime)} />}
        </div>
        <Button onClick={closeNewChat}>Cancel</Button>
        <Button disabled={busy} onClick={() => submit(false)}>
          Create
        </Button>
        <Button look="primary" disabled={busy} onClick={() => submit(true)}>
          Create and start <kbd aria-hidden>{shortcutOf('run')}</kbd>
        </Button>
      </div>
    </form>
  );
}

export function NewChatSheet() {
  const open = useNewChat((draft) => draft.open);
  return (
    <div onKeyDownCapture={startOnShortcut}>
      <Sheet open={open} onClose={closeNewChat} title={commands['new-chat'].label} tools={<TemplateChips />}>
        <Form />
      </Sheet>
    </div>
  );
}
