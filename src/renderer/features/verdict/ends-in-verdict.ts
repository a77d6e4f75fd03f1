import type { Debate } from '../chat/store.ts';

export const endsInVerdict = ({ judge: { verdict }, entries }: Debate) =>
  verdict !== undefined && verdict.throughTurn === entries.at(-1)?.turn;
