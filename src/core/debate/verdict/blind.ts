// Hides who is who from the judge, and puts the names back afterwards. Pure.

export interface Speaker {
  id: string;
  name: string;
  label: string;
}

export const labelOf = (seat: number) =>
  `Speaker ${seat < 26 ? '' : String.fromCharCode(64 + Math.floor(seat / 26))}${String.fromCharCode(65 + (seat % 26))}`;

/** Likely as a role's name, and as a sentence's first word too. */
const EVERYDAY_WORDS = new Set(
  'a i for against pro con yes no not maybe now later before after one two first second left right old new keep build buy go stay wait will may'.split(
    ' ',
  ),
);
const SPEAKING =
  '(?:says?|said|argue[sd]|claim(?:s|ed)|thinks?|wants?|propose[sd]|suggest(?:s|ed)|concede[sd]|agree[sd]|disagree[sd]|' +
  'object(?:s|ed)|assume[sd]|ignore[sd]|misse[sd]|raise[sd]|ask(?:s|ed)|note[sd]|points out|pointed out|wrote|' +
  'has a point|makes a \\w+ point|(?:is|was) (?:right|wrong|correct|mistaken))';
/** What follows a name when it is a speaker's, whatever else it may be. */
const SPEAKS = new RegExp(`^[*_]*(?: ${SPEAKING}\\b|[,:][*_]* (?:you|your)\\b| here\\b)`, 'i');
const OWNS = /^[*_]*['’]s\b/;
/** "the critic overstates" and "the critic on retries", but not "the operator precedence". */
const ENDS_PHRASE =
  /^(?:$|[^\p{L}\p{N} -]| (?:\p{L}+(?:s|ed)|on|in|at|to|and|but|that|about|for|with|had|did|can|would|will)\b)/u;
const IN_PROPER_NOUN = /[\p{L},] \p{Lu}\p{Ll}+ $/u;
const STARTS_SENTENCE = /(?:^|[.!?:|\n]|^\s*[-*>#]+|\n\s*[-*>#]+)[\s*_"“(]*$/;

const SPACED = '[\\p{L}\\p{N}]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー]';
const escaped = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
const wholeWord = (pattern: string, flags = '') =>
  new RegExp(`(?<![${SPACED}])(?:${pattern})(?![${SPACED}])`, `v${flags}`);

/** Riff suggests file names that hold the role and the runtime. */
const SUGGESTED_FILE = /\b(turn-\d{3,})\.[^\s./]+\.\w+(\.md)\b/g;
const CODE = /(```[\s\S]*?```|`[^`\n]+`)/;

/**
 * Gives a function that replaces the names in a text where they refer to a speaker. A name stays where the question
 * uses it, in code, and where it reads as an ordinary word. `corpus` is all that was said.
 */
export function nameHider(
  speakers: readonly Speaker[],
  question: string,
  corpus: string,
): (text: string) => string {
  const names = [...new Set(speakers.map(({ name }) => name))]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const facts = names.map((name) => {
    const lower = name.toLowerCase();
    const bearers = new Set(speakers.filter((speaker) => speaker.name === name).map(({ label }) => label));
    return {
      name,
      label: bearers.size === 1 ? [...bearers].join() : 'another speaker',
      inQuestion: wholeWord(escaped(name), 'i').test(question),
      everyday: EVERYDAY_WORDS.has(lower),
      // "security costs" shows that "Security costs" may be no name. "the critic" shows nothing of the kind.
      alsoAWord:
        lower !== name && wholeWord(`(?<!\\b(?:[Tt]he|[Aa]n?|[Aa]ny) )${escaped(lower)}`).test(corpus),
    };
  });
  const anyName = wholeWord(`(@|the )?(${names.map(escaped).join('|')})`, 'gi');

  function replace(match: string, lead: string | undefined, word: string, at: number, text: string): string {
    const fact =
      facts.find(({ name }) => name === word) ??
      facts.find(({ name }) => name.toLowerCase() === word.toLowerCase());
    if (!fact) return match;
    if (lead === '@') return fact.label;
    const before = text.slice(Math.max(0, at - 40), at);
    const after = text.slice(at + match.length, at + match.length + 40);
    const asSpelt = word === fact.name || word === fact.name.toUpperCase();
    const startsSentence = !lead && STARTS_SENTENCE.test(before);
    const isName = () => {
      if (!asSpelt && !lead) return false;
      if (SPEAKS.test(after)) return true;
      if (fact.inQuestion || IN_PROPER_NOUN.test(before)) return false;
      if (!asSpelt) return !fact.everyday && ENDS_PHRASE.test(after);
      if (OWNS.test(after) || /^[*_]*:/.test(after)) return true;
      if (!fact.everyday) return !(fact.alsoAWord && startsSentence);
      return (
        !startsSentence && !/^ \p{Lu}\p{Ll}/u.test(after) && word.length > 1 && word !== word.toLowerCase()
      );
    };
    return isName() ? fact.label : match;
  }

  return (text) =>
    text
      .replace(SUGGESTED_FILE, '$1$2')
      .split(CODE)
      .map((part, index) => (index % 2 || names.length === 0 ? part : part.replace(anyName, replace)))
      .join('');
}

export const withNames = (text: string, speakers: readonly Speaker[]) =>
  text.replace(
    /\bSpeaker [A-Z]{1,2}\b/g,
    (label) => speakers.find((speaker) => speaker.label === label)?.name ?? label,
  );
