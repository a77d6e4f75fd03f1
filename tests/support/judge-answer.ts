export const isJudgePrompt = (prompt: string) => prompt.includes('# Your answer');

/** The turns in a judge's prompt, as they are laid out there. */
export const turnsBefore = (prompt: string) =>
  [...prompt.matchAll(/<turn-\w+ number="(\d+)"(?: speaker="([^"]+)")?/g)].map(([, turn, speaker]) => ({
    turn: Number(turn),
    speaker,
  }));

/** A valid answer to a judge's prompt. */
export function judgeAnswer(prompt: string, changes = {}) {
  const turns = turnsBefore(prompt).filter(({ speaker }) => speaker);
  const numbers = turns.map(({ turn }) => turn);
  const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
  return JSON.stringify({
    decision: 'Use tabs, as Speaker A says.',
    confidence: 'high',
    backs: ['Speaker A'],
    reasons: [{ text: 'They can be set to any width.', turns: [Math.min(...numbers)] }],
    positions: speakers.map((speaker) => ({ speaker, opening: 'Unsure', final: 'Sure' })),
    dissent: [{ text: 'Alignment suffers.', turns: [Math.max(...numbers)] }],
    settle: 'Ask the team.',
    ...changes,
  });
}
