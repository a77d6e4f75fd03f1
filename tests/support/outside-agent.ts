// A user's own Claude Code or Codex, working from the board through whatever `riff setup` registered.
import { join } from 'node:path';
import { execa } from 'execa';
import type { ModelRequest, Step } from './model-server.ts';

export function boardToolStep(request: ModelRequest, name: string, input: object): Step {
  const tool = `mcp__riff__riff_${name}`;
  if (request.api === 'anthropic') return { tools: [{ name: tool, input }] };
  const script = `text(await tools.${tool}(${JSON.stringify(input)}))`;
  return { tools: [{ name: 'exec', namespace: 'functions', input: script }] };
}

export function runOutsideAgent(world, cli: 'claude' | 'codex', prompt: string) {
  const args = cli === 'claude' ? ['-p', prompt, '--allowedTools', 'mcp__riff'] : ['exec', prompt];
  return execa(join(world.bin, cli), args, {
    env: world.env,
    extendEnv: false,
    cwd: world.repo,
    stdin: 'ignore',
  });
}
