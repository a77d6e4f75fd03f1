// A stand-in for `claude`, for the misbehaviour that the real one cannot be made to show.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** `onPrompt` is the body of an async function, with `say`, `done`, `print`, `write` and `sleep` in scope. */
export async function writeFakeClaude(folder: string, { onPrompt = '', onStart = '', version = '9.0.0' }) {
  const source = `#!/usr/bin/env node
const { setTimeout: sleep } = await import('node:timers/promises');
const { createInterface } = await import('node:readline');
const write = (bytes) => new Promise((written) => process.stdout.write(bytes, written));
const print = (message) => write(JSON.stringify({ session_id: 'fake', ...message }) + '\\n');
const say = (text) => print({ type: 'stream_event', event: { type: 'content_block_delta', delta: { text } } });
const done = () => print({ type: 'result', is_error: false });
if (process.argv.includes('auth')) {
  await write('{"loggedIn": false}');
  process.exit(1);
}
${onStart}
createInterface(process.stdin).on('line', async (line) => {
  const { type, request, request_id } = JSON.parse(line);
  if (request?.subtype === 'initialize') {
    const response = { claude_code_version: '${version}', account: { apiKeySource: 'ANTHROPIC_API_KEY' } };
    print({ type: 'control_response', response: { request_id, response } });
  }
  if (type !== 'user') return;
  await print({ type: 'system', subtype: 'init' });
  ${onPrompt}
});
`;
  const path = join(folder, 'fake-claude.mjs');
  await writeFile(path, source, { mode: 0o755 });
  return path;
}
