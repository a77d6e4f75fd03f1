import type { Conversation } from '../../core/contract/conversation.ts';
import { type Entry, isFailed, USER_ID } from '../../core/contract/entry.ts';
import { formatDuration, formatUsage } from '../../core/contract/format.ts';
import { runtimeLabels } from '../../core/contract/runtime.ts';
import { marginWriter } from './margin.ts';
import { inert, inertLine, out, type Style } from './terminal.ts';

const seatColours: Style[] = ['blue', 'magenta', 'cyan', 'green', 'yellow', 'red'];

type Speaker = Pick<Entry, 'speakerID' | 'speakerName' | 'round' | 'runtime'>;

function plainWriter() {
  let midLine = false;
  const write = (text: string) => {
    out.stream.write(text);
    if (text) midLine = !text.endsWith('\n');
  };
  return { write, endLine: () => (midLine ? write('\n') : undefined) };
}

function footnotes(entry: Entry): string[] {
  const facts = [
    entry.interrupted && 'Interrupted',
    entry.skipped ? 'Skipped' : formatDuration(Date.parse(entry.finishedAt) - Date.parse(entry.startedAt)),
    entry.model,
    entry.usage && formatUsage(entry.usage),
    ...entry.attachments.map(({ path }) => path),
  ];
  const notes = [
    entry.notice,
    isFailed(entry) && `Failed: ${entry.error}`,
    facts.filter(Boolean).join(' · '),
  ];
  return entry.speakerID === USER_ID ? [] : notes.filter((note) => typeof note === 'string');
}

/** Prints turns one after another, whether they are streaming or stored. */
export class TurnPrinter {
  private round = 0;
  private body: ReturnType<typeof marginWriter> = plainWriter();

  constructor(private readonly conversation: Conversation) {}

  begin({ speakerID, speakerName, round, runtime }: Speaker): void {
    if (round > this.round) out.line(`\n${out.paint('dim', `── Round ${round} ──`)}`);
    this.round = Math.max(round, this.round);
    const seat = this.conversation.agents.findIndex(({ id }) => id === speakerID);
    const colour = seatColours[seat % seatColours.length] ?? 'reset';
    const name = out.paint('bold', out.paint(colour, inertLine(speakerName)));
    out.line(`\n${name}${runtime ? out.paint('dim', ` · ${runtimeLabels[runtime]}`) : ''}`);
    this.body = out.stream.isTTY
      ? marginWriter((text) => out.stream.write(text), `${out.paint(colour, '│')} `, out.stream.columns)
      : plainWriter();
  }

  text(text: string): void {
    this.body.write(inert(text));
  }

  /** So that a line of progress can follow. */
  endLine(): void {
    this.body.endLine();
  }

  end(entry: Entry): void {
    this.endLine();
    for (const note of footnotes(entry)) out.line(out.paint('dim', `  ${inertLine(note)}`));
  }

  whole(entry: Entry): void {
    this.begin(entry);
    this.text(entry.text);
    this.end(entry);
  }
}
