import { describeState } from '../../../core/contract/format.ts';
import { listDebates } from '../../../core/debate/listing.ts';
import { riffHome } from '../../../core/system/home.ts';
import { err, inertLine, out, printJson, shortID } from '../../output/terminal.ts';

/** As 2026-03-01 14:05. Intl would add half again to the command's time. */
function localTime(iso: string): string {
  const date = new Date(iso);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 16).replace('T', ' ') ?? '';
}

export async function printDebates({ json }: { json?: boolean }): Promise<void> {
  const debates = await listDebates(riffHome(process.env));
  if (json) return printJson(debates, 2);
  if (debates.length === 0) return err.line('No debates yet. Start one: riff debate new "Your question"');
  const rows = debates.map((debate) => ({
    id: shortID(debate.id),
    when: localTime(debate.updatedAt),
    state: debate.readable ? describeState(debate.state) : 'Unreadable',
    title: inertLine(debate.readable ? `${debate.title}${debate.demo ? ' (scripted)' : ''}` : debate.problem),
  }));
  const widest = (key: 'id' | 'when' | 'state') =>
    rows.reduce((width, row) => Math.max(width, row[key].length), 0);
  const [id, when, state] = [widest('id'), widest('when'), widest('state')];
  const lines = rows.map(
    (row) =>
      `${row.id.padEnd(id)}  ${out.paint('dim', `${row.when.padEnd(when)}  ${row.state.padEnd(state)}`)}  ${row.title}`,
  );
  out.line(lines.join('\n'));
}
