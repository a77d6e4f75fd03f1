// The obvious way to run a debate: start a confined CLI for each turn, resume its session, and wait for it to exit.
import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { claudeConfinement } from '../../src/core/agents/claude/confinement.ts';
import { codexThreadConfig } from '../../src/core/agents/codex/confinement.ts';
import type { MainRuntime } from '../../src/core/contract/runtime.ts';
import type { World } from '../../tests/support/cli-world.ts';

type Run = (args: string[], prompt: string) => Promise<string[]>;
type Speaker = (prompt: string) => Promise<string>;

const access = { readFolders: [], webSearch: false };

const claudeFlags = claudeConfinement(access);

const asToml = (config: object, prefix = ''): string[] =>
  Object.entries(config).flatMap(([key, value]) =>
    value.constructor === Object
      ? asToml(value, `${prefix}${key}.`)
      : `${prefix}${key} = ${JSON.stringify(value)}`,
  );

/** In the file, because `codex exec -c` does not take all of these keys. */
async function confineCodex({ home }: World): Promise<void> {
  const path = join(home, '.codex', 'config.toml');
  const settings = asToml({
    sandbox_mode: 'read-only',
    approval_policy: 'never',
    ...codexThreadConfig(access),
  });
  await writeFile(path, [...settings, await readFile(path, 'utf8')].join('\n'));
}

const speakers: Record<MainRuntime, (run: Run) => Speaker> = {
  claude(run) {
    const id = randomUUID();
    let session = ['--session-id', id];
    return async (prompt) => {
      const output = ['--output-format', 'stream-json', '--verbose', '--include-partial-messages'];
      const lines = await run(['-p', ...output, ...claudeFlags, ...session], prompt);
      session = ['--resume', id];
      return lines.map((line) => JSON.parse(line)).find(({ type }) => type === 'result').result;
    };
  },
  codex(run) {
    let session: string[] = [];
    return async (prompt) => {
      const lines = await run(['exec', '--json', '--skip-git-repo-check', ...session, '-'], prompt);
      const events = lines.map((line) => JSON.parse(line));
      session = ['resume', events.find(({ type }) => type === 'thread.started').thread_id];
      return events.findLast(({ item }) => item?.type === 'agent_message').item.text;
    };
  },
};

export async function debateByProcesses(
  world: World,
  question: string,
  runtimes: MainRuntime[],
  rounds: number,
) {
  await confineCodex(world);
  const options = { env: world.env, extendEnv: false, cwd: await mkdtemp(join(world.home, 'files-')) };
  const seats = runtimes.map((runtime) =>
    speakers[runtime](
      async (args, input) => (await execa(runtime, args, { ...options, input, lines: true })).stdout,
    ),
  );
  let said = question;
  for (let round = 0; round < rounds; round++) {
    for (const speak of seats) said = await speak(said);
  }
}
