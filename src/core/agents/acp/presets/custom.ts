// Any ACP agent. Riff cannot switch its tools off, so the system confines the whole process instead.
import { cp, mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import which from 'which';
import { runChild } from '../../../system/child.ts';
import type { Executable } from '../../../system/executables.ts';
import { unlessMissing } from '../../../system/files.ts';
import { PROBE_MS } from '../../agent-error.ts';
import type { CustomCommand } from '../command-line.ts';
import type { Preset } from '../preset.ts';
import { agentFolder } from './private-home.ts';

/** Of /etc, only what programs need in order to start and to reach a model. */
const systemPaths = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'],
  ...['alternatives', 'ld.so.cache', 'localtime', 'passwd', 'group'].map((name) => `/etc/${name}`),
  ...['hosts', 'resolv.conf', 'nsswitch.conf', 'ssl/certs', 'ssl/cert.pem'].map((name) => `/etc/${name}`),
  ...['ca-certificates', 'pki/ca-trust', 'pki/tls/certs'].map((name) => `/etc/${name}`),
];
const readOnly = (paths: string[]) => paths.flatMap((path) => ['--ro-bind-try', path, path]);
const isolation = [
  ...['--unshare-all', '--share-net', '--die-with-parent', '--cap-drop', 'ALL'],
  ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
  ...readOnly(systemPaths),
];

const findOnPath = (name: string, { env }: Executable) => which(name, { path: env.PATH, nothrow: true });

async function requireSandbox(cli: Executable): Promise<string> {
  const refusal = (why: string) => new Error(`A custom agent runs only in a sandbox, and ${why}`);
  if (process.platform !== 'linux') throw refusal('Riff has one only on Linux.');
  const file = await findOnPath('bwrap', cli);
  if (!file) throw refusal('`bwrap` was not found. Install bubblewrap.');
  const trial = await runChild({ file, args: [...isolation, '/bin/sh', '-c', ':'], env: {} }, PROBE_MS);
  if (trial.code !== 0) throw refusal(`bubblewrap does not work here: ${trial.stderr.trim()}`);
  return file;
}

/** A program that npm installed needs the packages beside it. */
const installation = (program: string) => program.match(/^.*?\/node_modules(?=\/)/)?.[0] ?? program;

export const custom: Preset = {
  sandbox:
    "Bubblewrap hides your files but for the debate's folders, and only Riff writes for it. " +
    'Its own shell and web tools stay on, and its network is open: it can send out what it reads.',

  async billing(cli) {
    await requireSandbox(cli);
    return { billing: 'Whatever the custom command is set up with', hasBillingChoice: false };
  },

  async launch(cli, { access }) {
    const file = await requireSandbox(cli);
    const program = await realpath(cli.file);
    const foundNode = await findOnPath('node', cli);
    const node = foundNode ? [await realpath(foundNode)] : [];
    const { variables = {} } = cli as CustomCommand;
    const named = [...cli.args, ...Object.values(variables)].filter((word) => isAbsolute(word));

    // A copy, so that nothing it writes there is ever loaded by another session or outside the sandbox.
    const home = await realpath(await mkdtemp(join(tmpdir(), 'riff-acp-')));
    const cleanUp = () => rm(home, { recursive: true, force: true });
    const cwd = join(home, 'empty');
    try {
      await cp(agentFolder(cli.env, 'acp'), home, { recursive: true, dereference: true }).catch(
        unlessMissing,
      );
      await mkdir(cwd, { recursive: true });
    } catch (error) {
      await cleanUp();
      throw error;
    }
    const args = [
      ...isolation,
      ...readOnly([installation(program), ...node, ...named, ...access.readFolders, access.writeFolder]),
      ...['--bind', home, home, '--remount-ro', '/', '--chdir', cwd, '--', program, ...cli.args],
    ];
    const PATH = [...node.map((path) => dirname(path)), '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter);
    return {
      command: { file, args, env: { PATH, LANG: 'C.UTF-8', ...variables, HOME: home } },
      cwd,
      cleanUp,
    };
  },
};
