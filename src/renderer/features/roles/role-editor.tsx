import { type ReactNode, useId } from 'react';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import type { CliRuntime } from '../../../core/contract/runtime.ts';
import { ChoiceField } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { RuntimePicker } from '../runtimes/runtime-picker.tsx';
import { modelChoices, useModels } from '../runtimes/store.ts';
import { Face, seatColour } from './face.tsx';

export interface RoleDraft {
  name: string;
  runtime: CliRuntime;
  model: string;
  reasoning: string;
  instructions: string;
}

export const roleFields = ['name', 'runtime', 'model', 'reasoning', 'instructions'] as const;

interface Props {
  role: RoleDraft;
  seat: number;
  onChange(change: Partial<RoleDraft>): void;
  errors: FieldErrors;
  /** What comes before a field's name in the keys of `errors`. */
  errorPath: string;
  menu?: ReactNode;
}

export function RoleEditor({ role, seat, onChange, errors, errorPath, menu }: Props) {
  const id = useId();
  const models = useModels(role.runtime);
  const model = models.find((choice) => (role.model ? choice.id === role.model : choice.isDefault));
  const levels = model?.reasoningLevels ?? [...new Set(models.flatMap((choice) => choice.reasoningLevels))];
  const invalid = (field: keyof RoleDraft) => describedByError(id + field, errors[errorPath + field]);

  return (
    <fieldset className="role-editor card stack" style={seatColour(seat)} aria-label={`Role ${seat + 1}`}>
      <div className="row">
        <Face name={role.name} />
        <input
          className="field grow"
          aria-label="Name"
          placeholder="Name"
          value={role.name}
          onChange={(event) => onChange({ name: event.target.value })}
          {...invalid('name')}
        />
        <RuntimePicker
          value={role.runtime}
          // One CLI's models mean nothing to another.
          onChange={(runtime) => onChange({ runtime, model: '', reasoning: '' })}
          {...invalid('runtime')}
        />
        <ChoiceField
          label="Model"
          placeholder="Default model"
          choices={modelChoices(models)}
          value={role.model}
          onChange={(model) => onChange({ model })}
          {...invalid('model')}
        />
        <ChoiceField
          label="Reasoning"
          placeholder="Default reasoning"
          choices={levels.map((level) => ({ value: level, label: level }))}
          value={role.reasoning}
          onChange={(reasoning) => onChange({ reasoning })}
          {...invalid('reasoning')}
        />
        {menu}
      </div>
      <textarea
        className="field"
        aria-label="Role prompt"
        placeholder="What this role argues for, and how"
        rows={1}
        value={role.instructions}
        onChange={(event) => onChange({ instructions: event.target.value })}
        {...invalid('instructions')}
      />
      {roleFields.map((field) => (
        <FieldError key={field} id={id + field} error={errors[errorPath + field]} />
      ))}
    </fieldset>
  );
}
