import { describeFailedCitation } from '../../core/contract/citation.ts';
import type { Conversation } from '../../core/contract/conversation.ts';
import { type Entry, isFailed, USER_ID } from '../../core/contract/entry.ts';
import { formatDuration, formatUsage } from '../../core/contract/format.ts';
import { runtimeLabels } from '../../core/contract/runtime.ts';
import { stanceLabels } from '../../core/contract/stance.ts';
import { bodyWriter } from './margin.ts';
import { inert, inertLine, out, type Style } from './terminal.ts';

const seatColours: Style[] = ['blue', 'magenta', 'cyan', 'green', 'yellow', 'red'];

type Speaker = Pick<Entry, 'speakerID' | 'speakerName' | 'round' | 'runtime'>;

function footnotes(entry: Entry): string[] {
  const facts = [
    `Turn ${entry.turn}`,
    entry.interrupted && 'Interrupted',
    entry.skipped ? 'Skipped' : formatDuration(Date.parse(entry.finishedAt) - Date.parse(entry.startedAt)),
    entry.model,
    entry.usage && formatUsage(entry.usage),
    ...entry.attachments.map(({ path }) => path),
  ];
  const checks = (entry.citations ?? []).map((citation) =>
    citation.found ? `✓ ${citation.label}` : `✗ ${describeFailedCitation(citation)}`,
  );
  const notes = [
    ...checks,
    entry.notice,
    isFailed(entry) && `Failed: ${entry.error}`,
    facts.filter(Boolean).join(' · '),
  ];
  return entry.speakerID === USER_ID ? [] : notes.filter((note) => typeof note === 'string');
}

/** Prints turns one after another, whether they are streaming or stored. */
export class TurnPrinter {
  private round = 0;
  private body = bodyWriter('reset');

  constructor(private readonly conversation: Conversation) {}

  begin({ speakerID, speakerName, round, runtime }: Speaker): void {
    if (round > this.round) out.line(`\n${out.paint('dim', `── Round ${round} ──`)}`);
    this.round = Math.max(round, this.round);
    const seat = this.conversation.agents.findIndex(({ id }) => id === speakerID);
    const colour = seatColours[seat % seatColours.length] ?? 'reset';
    const name = out.paint('bold', out.paint(colour, inertLine(speakerName)));
    out.line(`\n${name}${runtime ? out.paint('dim', ` · ${runtimeLabels[runtime]}`) : ''}`);
    this.body = bodyWriter(colour);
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
    const stance =
      entry.stance && [stanceLabels[entry.stance.shift], entry.stance.position].filter(Boolean).join(' · ');
    if (stance) out.line(`  ${out.paint('bold', `→ ${inertLine(stance)}`)}`);
    for (const note of footnotes(entry)) out.line(out.paint('dim', `  ${inertLine(note)}`));
  }

  whole(entry: Entry): void {
    this.begin(entry);
    this.text(entry.text);
    this.end(entry);
  }
}
