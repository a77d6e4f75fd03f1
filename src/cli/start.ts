// The `riff` command's entry. Prompts and scripts ask for the two lists all the time, and loading the parser and every
// command's flags would take longer than printing them.
import { printList } from './commands/board/list.ts';
import { printDebates } from './commands/debate/list.ts';
import { runCommand } from './run-command.ts';

const words = process.argv.slice(2);
const json = words.at(-1) === '--json';
const isTyped = (...name: string[]) =>
  words.length === name.length + Number(json) && name.every((word, at) => word === words[at]);

if (isTyped('list')) await runCommand(() => printList({ json }));
else if (isTyped('debate', 'list')) await runCommand(() => printDebates({ json }));
else await import('./riff.ts');
