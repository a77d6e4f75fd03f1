import { useState } from 'react';
import type { Budget } from '../../../core/contract/conversation.ts';
import { api } from '../../connection/index.ts';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { BudgetField } from './option-fields.tsx';
import { budgetOf, optionsOf } from './options.ts';

export function BudgetSheet({ id, budget, onClose }: { id: string; budget?: Budget; onClose(): void }) {
  const [typed, setTyped] = useState(optionsOf({ budget }).budget);

  async function resume() {
    await api.debates.update({ id, setup: { budget: budgetOf(typed) } });
    await api.debates.run({ id });
  }

  return (
    <Sheet open onClose={onClose} title="Change the budget">
      <SheetForm action="Save and resume" run={resume} onClose={onClose} fields={/^budget(\.(usd|tokens))?$/}>
        {(errors) => <BudgetField first value={typed} onChange={setTyped} errors={errors} />}
      </SheetForm>
    </Sheet>
  );
}
