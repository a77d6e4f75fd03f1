import { useRef, useState } from 'react';
import { type Conversation, isDemo } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { Button } from '../../ui/button.tsx';
import { FieldError, Note } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { useErrorInView } from '../../ui/use-error-in-view.ts';
import { type RoleDraft, RoleEditor } from '../roles/role-editor.tsx';
import { Billing } from '../runtimes/runtime-status.tsx';
import { Folders } from './folders.tsx';
import { OptionFields } from './option-fields.tsx';
import { errorsAfter, type Options, withFolders } from './options.ts';
import { saveSetup, setupOf } from './setup-edits.ts';
import './new-chat.css';

interface Props {
  id: string;
  conversation: Conversation;
  supportPaths: string[];
  onClose(): void;
}

export function SetupSheet({ id, conversation, supportPaths, onClose }: Props) {
  const [saved] = useState(() => setupOf(conversation, supportPaths));
  const [{ options, roles }, setSetup] = useState(saved);
  const [errors, setErrors] = useState<FieldErrors>({});
  const [busy, setBusy] = useState(false);
  const body = useRef<HTMLDivElement>(null);
  useErrorInView(body, busy);

  function editOptions(change: Partial<Options>) {
    setSetup((setup) => ({ ...setup, options: { ...setup.options, ...change } }));
    setErrors(errorsAfter(errors, Object.keys(change)));
  }

  function editRole(agentID: string, role: RoleDraft, change: Partial<RoleDraft>) {
    setSetup({ options, roles: { ...roles, [agentID]: { ...role, ...change } } });
    setErrors(
      errorsAfter(
        errors,
        Object.keys(change).map((field) => `roles.${agentID}.${field}`),
      ),
    );
  }

  async function save() {
    const wanted = { roles, options: { ...options, ...withFolders(options) } };
    setSetup(wanted);
    setBusy(true);
    const refused = await saveSetup(id, saved, wanted);
    if (Object.keys(refused).length === 0) return onClose();
    setErrors(refused);
    setBusy(false);
  }

  return (
    <Sheet open onClose={onClose} title="Edit set-up">
      <div className="sheet-body" ref={body}>
        <Note>
          {isDemo(conversation)
            ? 'The demo is scripted, so its roles cannot be changed.'
            : 'Changes apply from the next turn. A role with a new runtime, prompt or access starts a new session, which is given the transcript.'}
        </Note>
        {conversation.agents.map(({ id: agentID }, seat) => {
          const role = roles[agentID];
          return (
            role && (
              <RoleEditor
                key={agentID}
                role={role}
                seat={seat}
                onChange={(change) => editRole(agentID, role, change)}
                errors={errors}
                errorPath={`roles.${agentID}.`}
              />
            )
          );
        })}
        <div className="new-facts">
          <Folders value={options} onChange={editOptions} errors={errors} />
        </div>
        <OptionFields value={options} onChange={editOptions} errors={errors} />
        <FieldError error={errors.form} />
      </div>
      <div className="sheet-foot row">
        <div className="grow">
          <Billing runtimes={Object.values(roles).map(({ runtime }) => runtime)} />
        </div>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" onClick={save}>
          Save
        </Button>
      </div>
    </Sheet>
  );
}
