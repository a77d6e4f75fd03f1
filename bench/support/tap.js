// Usage: tap.js LOG PROGRAM [ARGS]. Runs the program, and logs each line it prints with the time it was printed.
import { spawn } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { createInterface } from 'node:readline';

const [logPath, program, ...args] = process.argv.slice(2);
const log = createWriteStream(logPath, { flags: 'a' });
const child = spawn(program, args, { stdio: ['inherit', 'pipe', 'inherit'] });

createInterface(child.stdout).on('line', (line) => {
  const at = performance.timeOrigin + performance.now();
  process.stdout.write(`${line}\n`);
  log.write(`${JSON.stringify({ at, line })}\n`);
});
child.on('close', (code) => {
  process.exitCode = code ?? 1;
});
