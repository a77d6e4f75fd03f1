import { useState } from 'react';
import { type Agent, chosen } from '../../../core/contract/conversation.ts';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import type { CliRuntime } from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { FieldError } from '../../ui/notes.tsx';
import { formErrors } from '../../ui/refusal.ts';
import { type RoleDraft, RoleEditor, roleFields } from '../roles/role-editor.tsx';
import { Billing } from '../runtimes/runtime-status.tsx';

const FIELDS = new RegExp(`^roles\\..+\\.(${roleFields.join('|')})$`);

interface Props {
  id: string;
  agent: Agent;
  runtime: CliRuntime;
  seat: number;
  onClose(): void;
}

export function ChangeRole({ id, agent, runtime, seat, onClose }: Props) {
  const [errors, setErrors] = useState<FieldErrors>({});
  const [role, setRole] = useState<RoleDraft>({
    name: agent.name,
    runtime,
    model: chosen(agent.model) ?? '',
    reasoning: chosen(agent.reasoning) ?? '',
    instructions: agent.instructions,
  });

  async function saveAndRetry() {
    try {
      await api.debates.update({ id, setup: {}, roles: [{ agentID: agent.id, role }] });
      await api.debates.run({ id });
      onClose();
    } catch (error) {
      setErrors(formErrors(error, FIELDS));
    }
  }

  return (
    <>
      <div className="sheet-body">
        <RoleEditor
          role={role}
          seat={seat}
          onChange={(change) => setRole({ ...role, ...change })}
          errors={errors}
          errorPath={`roles.${agent.id}.`}
        />
        <FieldError error={errors.form} />
      </div>
      <div className="sheet-foot row">
        <div className="grow">
          <Billing runtimes={[role.runtime]} />
        </div>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" onClick={saveAndRetry}>
          Save and retry
        </Button>
      </div>
    </>
  );
}
