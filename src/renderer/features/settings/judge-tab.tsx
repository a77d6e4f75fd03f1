import { useId, useState } from 'react';
import { type CliRuntime, runtimeLabels } from '../../../core/contract/runtime.ts';
import { judgeSettingsSchema, type Settings } from '../../../core/contract/settings.ts';
import { ChoiceField, Segments } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { Billing } from '../runtimes/runtime-status.tsx';
import { modelChoices, useModels, useOfferedRuntimes } from '../runtimes/store.ts';
import { PromptTab } from './prompt-tab.tsx';
import { updateSettings } from './store.ts';

const labels = { '': 'First role’s', ...runtimeLabels };

/** A listed model is saved at once, and a typed one on Enter, on Escape and on leaving the field. */
function JudgeModel({ runtime, saved }: { runtime: CliRuntime; saved: string }) {
  const id = useId();
  const [typed, setTyped] = useState(saved);
  const choices = modelChoices(useModels(runtime));
  const error = judgeSettingsSchema.shape.judgeModel.safeParse(typed).error?.issues[0]?.message;
  const save = () => error || typed.trim() === saved || void updateSettings({ judgeModel: typed });

  function change(judgeModel: string) {
    setTyped(judgeModel);
    if (!judgeModel || choices.some(({ value }) => value === judgeModel)) void updateSettings({ judgeModel });
  }

  return (
    <div
      className="stack"
      onBlurCapture={save}
      onKeyUpCapture={({ key }) => key === 'Enter' && save()}
      onKeyDownCapture={({ key }) => key === 'Escape' && save()}
    >
      <ChoiceField
        label="Model"
        placeholder="Default model"
        choices={choices}
        value={typed}
        onChange={change}
        {...describedByError(id, error)}
      />
      <FieldError id={id} error={error} />
    </div>
  );
}

export function JudgeTab({ settings: { judgeRuntime, judgeModel } }: { settings: Settings }) {
  const offered = useOfferedRuntimes(judgeRuntime);
  return (
    <>
      <dl className="facts">
        <dt>Runtime</dt>
        <dd className="stack">
          <Segments
            aria-label="Runtime"
            options={['', ...offered]}
            labels={labels}
            value={judgeRuntime}
            // One CLI's models mean nothing to another.
            onChange={(judgeRuntime) => updateSettings({ judgeRuntime, judgeModel: '' })}
          />
          {judgeRuntime ? (
            <Billing runtimes={[judgeRuntime]} />
          ) : (
            <p className="soft">So a debate goes to no vendor that you did not seat in it.</p>
          )}
        </dd>
        <dt>Model</dt>
        <dd>
          {judgeRuntime ? (
            <JudgeModel key={judgeRuntime} runtime={judgeRuntime} saved={judgeModel} />
          ) : (
            <p className="soft">{judgeModel || 'The CLI’s default'}. To change it, choose a runtime.</p>
          )}
        </dd>
      </dl>
      <PromptTab name="judge" />
    </>
  );
}
