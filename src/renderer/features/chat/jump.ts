import { create } from 'zustand';

export type JumpTarget = { turn: number } | 'verdict' | 'question';

export interface Jump {
  id: string;
  target: JumpTarget;
  /** To mark in the text. */
  phrases: string[];
}

/** The place that the reader has asked for, until the chat has gone there. */
export const useJump = create<{ jump?: Jump }>(() => ({}));

/** Works whether or not that chat is open yet. */
export const jumpTo = (id: string, target: JumpTarget, words = '') =>
  useJump.setState({ jump: { id, target, phrases: words.split(/\s+/) } });
