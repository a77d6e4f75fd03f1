import { RiffError } from '../../../core/contract/errors.ts';
import type { SearchHit } from '../../../core/contract/library.ts';
import { scanDebates } from '../../../core/debate/search/scan.ts';
import { riffHome } from '../../../core/system/home.ts';
import { err, inertLine, out, printJson, shortID } from '../../output/terminal.ts';

const placeOf = ({ kind, turn, speakerName, path = '' }: SearchHit) =>
  ({ question: 'Question', verdict: 'Verdict', turn: `Turn ${turn}, ${speakerName}`, artifact: path })[kind];

export async function searchDebates(
  words: string[],
  { json, limit }: { json?: boolean; limit?: number },
): Promise<void> {
  const query = words.join(' ');
  if (!query.trim()) throw new RiffError('INVALID', 'Give a word to search for.');
  if (limit === 0) throw new RiffError('INVALID', '--limit must be at least 1.');
  const { hits, more } = await scanDebates(riffHome(process.env), query, limit);
  if (json) printJson(hits, 2);
  else if (hits.length === 0) err.line('Nothing has all of those words.');
  else {
    for (const [index, hit] of hits.entries()) {
      const { before, match, after } = hit.snippet;
      if (hit.id !== hits[index - 1]?.id)
        out.line(`${index ? '\n' : ''}${shortID(hit.id)}  ${out.paint('bold', inertLine(hit.title))}`);
      const snippet = inertLine(before) + out.paint(['bold', 'yellow'], inertLine(match)) + inertLine(after);
      out.line(`  ${out.paint('dim', `${inertLine(placeOf(hit))}:`)} ${snippet}`);
    }
  }
  if (more)
    err.line(err.paint('dim', `There are more than these ${hits.length}. Add a word, or raise --limit.`));
}
