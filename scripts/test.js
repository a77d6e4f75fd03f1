// `npm test`: installs what is missing, then runs every check, carrying on after a failure where it can.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { install, npm, requireNode, root } from './npm.js';
import { fromPlaywright, fromVitest, summarise } from './tally.js';

requireNode();
install(root, "Riff's packages");
const { installAgentClis, installBubblewrap, installChromium, installGh } = await import('./test-tools.js');
if (process.platform !== 'win32') installAgentClis();
installChromium();
installBubblewrap();
installGh();

function step(name, args, env) {
  console.log(`\n── ${name}`);
  return { name, ok: npm(['--silent', ...args], { env: { ...process.env, ...env } }) };
}

function testStep(name, count, start) {
  const report = join(root, 'test-results', `${name}.json`);
  rmSync(report, { force: true });
  const result = start(report);
  return existsSync(report) ? { ...result, ...count(JSON.parse(readFileSync(report, 'utf8'))) } : result;
}

const exec = ['exec', '--no', '--'];
const steps = [
  step('lint', ['run', 'lint']),
  step('types', ['run', 'types']),
  step('build', ['run', 'build']),
];
if (steps.at(-1).ok) {
  steps.push(
    testStep('unit', fromVitest, (report) =>
      step('unit tests', [
        ...exec,
        'vitest',
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile.json=${report}`,
      ]),
    ),
    testStep('e2e', fromPlaywright, (report) =>
      step('end-to-end tests', [...exec, 'playwright', 'test', '--forbid-only', '--reporter=list,json'], {
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      }),
    ),
  );
}

const { ok, line } = summarise(steps);
console.log();
for (const { name } of steps.filter((result) => !result.ok)) console.log(`Failed: ${name}`);
console.log(line);
process.exitCode = ok ? 0 : 1;
