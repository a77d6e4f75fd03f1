import { describeState } from '../../../core/contract/format.ts';
import { findPlace } from '../../../core/debate/store/catalog.ts';
import { DebateReader } from '../../../core/debate/store/debate-reader.ts';
import { headOf } from '../../../core/debate/view.ts';
import { riffHome } from '../../../core/system/home.ts';
import { err, inert, inertLine, out, printJson } from '../../output/terminal.ts';
import { TurnPrinter } from '../../output/turn-printer.ts';
import { printVerdict, spendingLines } from '../../output/verdict-printer.ts';

export async function showDebate(id: string, { json }: { json?: boolean }): Promise<void> {
  const { folder } = await findPlace(riffHome(process.env), id);
  const debate = await new DebateReader(folder).read();
  const { conversation, entries, problems } = debate;
  const { state, judge, queued } = headOf(debate);
  if (json)
    return printJson(
      { conversation, entries, problems, state, verdict: judge.verdict, queued, path: folder },
      2,
    );

  out.line(out.paint('bold', inertLine(conversation.title)));
  const about = [
    inertLine(`${describeState(state)} · ${folder}`),
    ...spendingLines({ conversation, entries, judge }),
  ];
  out.line(out.paint('dim', about.join('\n')));
  out.line(`\n${inert(conversation.prompt.trim())}`);
  const turns = new TurnPrinter(conversation);
  for (let position = 0; position <= entries.length; position++) {
    for (const { file, line, message } of problems.filter(
      (problem) => (problem.position ?? 0) === position,
    )) {
      const where = line ? `${file}, line ${line},` : file;
      err.line(
        err.paint('yellow', `\n${inertLine(`${where} could not be read and is kept as it is: ${message}`)}`),
      );
    }
    const entry = entries[position];
    if (entry) turns.whole(entry);
    if (entry && entry.turn === judge.verdict?.throughTurn) printVerdict(judge.verdict);
  }
  for (const { text } of queued) out.line(out.paint('dim', `\nQueued: ${inertLine(text)}`));
}
