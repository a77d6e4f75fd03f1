import { memo } from 'react';

const PIECE_CHARS = 8000;

/** Cut after a line break where there is one, and never inside a surrogate pair. */
export function cutIntoPieces(text: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; ) {
    let piece = text.slice(at, at + PIECE_CHARS);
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
  return cutIntoPieces(text).map((piece, index) => (
    <span key={index} className="plain piece">
      {piece}
    </span>
  ));
});
