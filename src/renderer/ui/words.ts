export const escapeRegExp = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** Matches any of the phrases in any letter case, with accents composed or not. */
export function patternFor(phrases: string[], flags = ''): RegExp | undefined {
  const spellings = phrases
    .filter((phrase) => phrase.trim())
    .flatMap((phrase) => [phrase.normalize('NFC'), phrase.normalize('NFD')]);
  return spellings.length > 0 ? new RegExp(spellings.map(escapeRegExp).join('|'), `iu${flags}`) : undefined;
}
