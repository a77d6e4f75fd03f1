// The words of the demo debate, from resources/demo, picked by what a prompt asks for.
const resources = import.meta.glob<string>(
  ['../../../../resources/demo/*/*', '../../../../resources/demo/verdict.json'],
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);

export const demoFile = (path: string) =>
  Object.entries(resources).find(([name]) => name.endsWith(`/demo/${path}`))?.[1];

/** The script names turns by seat and round, such as "A1", since an interruption shifts their numbers. */
function verdictFor(prompt: string): string {
  return (demoFile('verdict.json') ?? '').replace(/"([A-C])(\d)"/g, (_, seat, round) => {
    const [, turn] =
      new RegExp(`number="(\\d+)" speaker="Speaker ${seat}" round="${round}">`).exec(prompt) ?? [];
    if (!turn) throw new Error("The demo's verdict is scripted, and needs the first two rounds.");
    return turn;
  });
}

export function scriptedReply(prompt: string): { script: string; isJudge: boolean } {
  const cue = prompt.slice(prompt.lastIndexOf('\n# Your '));
  const [, name, round] = /You are "(\w+)", in round (\d+)/.exec(cue) ?? [];
  if (!name) return { script: verdictFor(prompt), isJudge: true };
  const turn = cue.includes('only to answer')
    ? undefined
    : demoFile(`turns/${round}-${name.toLowerCase()}.md`);
  return {
    script: turn ?? 'My part is scripted, and this is not in the script. A real agent would answer here.',
    isJudge: false,
  };
}
