import { memo } from 'react';

const PIECE_CHARS = 8000;
/** The browser checks each piece's place on every frame, unless the part that holds it is far from the screen. */
const PART_CHARS = 40 * PIECE_CHARS;

/** Cut after a line break where there is one, and never inside a surrogate pair. */
export function cutIntoPieces(text: string, chars = PIECE_CHARS): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; ) {
    let piece = text.slice(at, at + chars);
    if (at + piece.length < text.length) {
      piece = piece.slice(0, piece.lastIndexOf('\n') + 1) || piece.replace(/[\ud800-\udbff]$/, '');
    }
    pieces.push(piece);
    at += piece.length;
  }
  return pieces;
}

/** Text of any size. Of a long one, the browser lays out only the pieces near the screen. */
export const PlainText = memo(({ text }: { text: string }) => {
  if (text.length <= PIECE_CHARS) return <span className="plain">{text}</span>;
  if (text.length > PART_CHARS) {
    return cutIntoPieces(text, PART_CHARS).map((part, index) => (
      <span key={index} className="plain piece part">
        <PlainText text={part} />
      </span>
    ));
  }
  return cutIntoPieces(text).map((piece, index) => (
    <span key={index} className="plain piece">
      {piece}
    </span>
  ));
});
