// The `riff` command's entry. Prompts and scripts ask for the two lists all the time, and loading the parser and every
// command's flags would take longer than printing them.
import { runCommand } from './run-command.ts';

const words = process.argv.slice(2);
const json = words.at(-1) === '--json';
const isTyped = (...name: string[]) =>
  words.length === name.length + Number(json) && name.every((word, at) => word === words[at]);

if (isTyped('list'))
  void runCommand(async () => (await import('./commands/board/list.ts')).printList({ json }));
else if (isTyped('debate', 'list'))
  void runCommand(async () => (await import('./commands/debate/list.ts')).printDebates({ json }));
else void import('./riff.ts');
