import { useId } from 'react';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { Toggle } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { Explained } from '../settings/general-tab.tsx';
import type { BudgetDraft, Options } from './options.ts';

interface Controlled<T, Change = T> {
  value: T;
  onChange(change: Change): void;
  errors: FieldErrors;
}

export function BudgetField({
  value,
  onChange,
  errors,
  first,
}: Controlled<BudgetDraft> & { first?: boolean }) {
  const id = useId();
  const errorOf = (unit: keyof BudgetDraft) =>
    errors[`budget.${unit}`] ?? (value[unit] ? errors.budget : undefined);
  const amount = (unit: keyof BudgetDraft, word: string) => (
    <label className="row soft">
      <input
        className="field"
        aria-label={`Budget in ${word}`}
        placeholder="No limit"
        data-autofocus={(first && value[unit] !== '') || undefined}
        value={value[unit]}
        onChange={(event) => onChange({ ...value, [unit]: event.target.value })}
        {...describedByError(id, errorOf(unit))}
      />
      {word}
    </label>
  );
  const messages = new Set([errors['budget.usd'], errors['budget.tokens'], errors.budget].filter(Boolean));
  return (
    <div className="stack budget-field">
      <div className="row">
        <Explained title="Budget">
          Pause on reaching either. Dollars count only the cost that a CLI reports.
        </Explained>
        {amount('usd', 'dollars')}
        {amount('tokens', 'tokens')}
      </div>
      <FieldError id={id} error={[...messages].join('\n')} />
    </div>
  );
}

const switches = [
  ['webSearch', 'Web search', 'Roles may look things up on the web.'],
  ['stopEarly', 'Stop early', 'End when a whole round moves nobody and adds nothing.'],
  ['verdict', 'Verdict', 'Ask the judge for a decision at the end.'],
] as const;

export const OptionFields = ({ value, onChange, errors }: Controlled<Options, Partial<Options>>) => (
  <div className="card stack option-fields">
    {switches.map(([name, title, meaning]) => (
      <Toggle key={name} checked={value[name]} onChange={(on) => onChange({ [name]: on })}>
        <Explained title={title}>{meaning}</Explained>
      </Toggle>
    ))}
    <BudgetField value={value.budget} onChange={(budget) => onChange({ budget })} errors={errors} />
  </div>
);
