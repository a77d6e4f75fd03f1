import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeFileStep } from '../../support/model-server.ts';
import { descendantsOf, survivors } from '../../support/processes.ts';
import { clis, forever, put, seat } from './seat.ts';

describe.each(clis)('%s', (runtime) => {
  test('tells its version and models without asking the model, and is asked once', async () => {
    const { runtimes, bin, model } = await seat(runtime);
    const status = await runtimes.status(runtime);
    expect(status).toMatchObject({
      state: 'ready',
      path: join(bin, runtime),
      version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
    });
    const usual = (await runtimes.models(runtime)).filter(({ isDefault }) => isDefault);
    expect(usual).toMatchObject([{ reasoningLevels: expect.arrayContaining(['low', 'high']) }]);
    expect(await runtimes.status(runtime)).toBe(status);
    runtimes.refresh();
    expect(await runtimes.status(runtime)).not.toBe(status);
    expect([model.requests, descendantsOf(process.pid)]).toEqual([[], []]);
  });

  test('is reported missing, with how to install it', async () => {
    const { runtimes, open } = await seat(runtime, { clis: [] });
    expect(await runtimes.locate(runtime)).toBeUndefined();
    expect(await runtimes.status(runtime)).toMatchObject({
      state: 'missing',
      problem: expect.stringContaining('npm install -g'),
    });
    expect((await open().send('Hi')).failure.kind).toBe('missing-cli');
  });

  test('runs when only the login shell knows where it and node are', async () => {
    const { open, env, bin, home } = await seat(runtime);
    await put(join(home, '.profile'), `echo Welcome; export PATH="${bin}:$PATH"`);
    Object.assign(env, { PATH: '/usr/bin:/bin', SHELL: '/bin/sh' });
    expect(await open().send('Hi')).toMatchObject({ outcome: 'done' });
  });

  // After a tool call, since Codex starts a further process for those.
  const toolThenHold = (request) =>
    request.toolResults.length
      ? { text: 'Half', chunks: 1, hold: forever }
      : writeFileStep(request, 'a', 'b');

  test('leaves no process after close', async () => {
    const { open } = await seat(runtime, { script: toolThenHold });
    const session = open();
    await session.sendAndInterrupt('Hi');
    const running = descendantsOf(process.pid);
    expect(running.length).toBeGreaterThan(1);
    await session.close();
    expect(survivors(running)).toEqual([]);
  });

  test('leaves no process when closed while it starts', async () => {
    await (await seat(runtime)).open().close();
    expect(descendantsOf(process.pid)).toEqual([]);
  });

  test('leaves no process when Riff is killed in mid-turn', async () => {
    const { env, access, settings, model } = await seat(runtime, { script: toolThenHold });
    const source = `
      const { Runtimes } = await import(${JSON.stringify(new URL('../../../src/core/agents/runtimes.ts', import.meta.url))});
      const { settings, spec } = ${JSON.stringify({ settings, spec: { runtime, access, systemPrompt: 'Argue.' } })};
      await new Runtimes({ env: process.env, settings: async () => settings })
        .open(spec)
        .send('Hi', new AbortController().signal, () => {});`;
    const riff = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', source], { env });
    onTestFinished(() => void riff.kill('SIGKILL'));
    await vi.waitFor(() => expect(model.requests).toHaveLength(2), 30_000);
    const running = descendantsOf(riff.pid);
    expect(running.length).toBeGreaterThan(1);
    riff.kill('SIGKILL');
    await vi.waitFor(() => expect(survivors(running)).toEqual([]), 10_000);
  });
});
