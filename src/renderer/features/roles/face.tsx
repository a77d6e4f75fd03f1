import type { CSSProperties } from 'react';
import './roles.css';

const COLOURS = 8;
const graphemes = new Intl.Segmenter();
const firstCharacter = (text: string) => graphemes.segment(text.trim()).containing(0)?.segment;

/** Sets `--role` to a seat's colour. A speaker who has no seat (-1) stays grey. */
export const seatColour = (seat: number) =>
  (seat < 0 ? {} : { '--role': `var(--seat-${seat % COLOURS})` }) as CSSProperties;

export const Face = ({ name, emoji }: { name: string; emoji?: string }) => (
  <span className="face" aria-hidden>
    {firstCharacter(emoji ?? '') ?? firstCharacter(name)?.toUpperCase()}
  </span>
);
