// The flags of the daemon's and the bridge's commands. Each action loads its own code.
import { type Command, Option } from 'commander';
import { keyScopes } from '../core/contract/board.ts';
import { tunnelChoices } from '../server/board/tunnel-choices.ts';
import { DATA_DIR } from './board-program.ts';
import { wholeNumber } from './main.ts';

const start = () => import('./commands/daemon/start.ts');
const control = () => import('./commands/daemon/control.ts');
const keys = () => import('./commands/daemon/keys.ts');
const bridge = () => import('./commands/daemon/bridge.ts');

const JSON_FLAG = ['--json', 'print JSON'] as const;
const EXPIRES = '--expires <time>';

const add = (parent: Command, name: string, description: string) =>
  parent
    .command(name)
    .description(description)
    .option(...DATA_DIR);

export function addDaemonCommands(program: Command): void {
  add(program, 'start', "serve the board's REST API and events on 127.0.0.1")
    .option('-d, --detach', 'run in the background, until `riff stop`')
    .option('-p, --port <n>', 'default: 7400; 0 picks a free one', wholeNumber)
    .option('--bridge', 'also listen for other machines, which need a key')
    .option('--bridge-port <n>', 'default: the port plus one', wholeNumber)
    .addOption(new Option('--tunnel <name>', 'put the bridge on the internet').choices(tunnelChoices))
    .action(async (flags) => (await start()).startCommand(flags));
  program.command('serve-detached', { hidden: true }).action(async () => (await start()).serveDetached());
  add(program, 'stop', 'stop the daemon and its tunnel').action(async (flags) =>
    (await control()).stopCommand(flags),
  );
  add(program, 'token', 'print the local REST token, to send as Authorization: Bearer')
    .option(...JSON_FLAG)
    .action(async (flags) => (await control()).printToken(flags));

  const keyGroup = program.command('keys').description('API keys, for agents and webhooks');
  const withKey = (name: string, description: string) =>
    add(keyGroup, name, description).argument('<name>', "the key's name");
  add(keyGroup, 'create', 'make a key, and print it once')
    .requiredOption('--name <name>', 'what the log and task histories call it')
    .requiredOption('--scopes <a,b>', `any of ${keyScopes.join(', ')}`)
    .option(EXPIRES, 'such as 30m, 12h, 7d or 4w; default: never')
    .option(...JSON_FLAG)
    .action(async (flags) => (await keys()).createCommand(flags));
  add(keyGroup, 'list', 'list the keys')
    .option(...JSON_FLAG)
    .action(async (flags) => (await keys()).listCommand(flags));
  withKey('revoke', 'end a key for good, and free its claims').action(async (name, flags) =>
    (await keys()).revokeCommand(name, flags),
  );
  withKey('rotate', 'give a key a new secret; the old one ends at once, and its claims stay')
    .option(EXPIRES, 'counted from now; default: the date that it had')
    .option(...JSON_FLAG)
    .action(async (name, flags) => (await keys()).rotateCommand(name, flags));
  withKey('signing-secret', 'print the secret with which a webhook signs in place of sending this key')
    .option(...JSON_FLAG)
    .action(async (name, flags) => (await keys()).printSigningSecret(name, flags));

  const bridgeGroup = program.command('bridge').description('the listener for other machines');
  add(bridgeGroup, 'status', 'whether it is on, and at what address')
    .option(...JSON_FLAG)
    .action(async (flags) => (await bridge()).printStatus(flags));
  add(bridgeGroup, 'log', 'print its latest requests')
    .option('--key <name>', 'only those with this key')
    .option('--last <n>', 'how many', wholeNumber, 20)
    .option(...JSON_FLAG)
    .action(async (flags) => (await bridge()).printLog(flags));
  add(bridgeGroup, 'pause', 'refuse its requests and end its streams, even after a restart').action(
    async (flags) => (await bridge()).pauseCommand(flags, true),
  );
  add(bridgeGroup, 'resume', 'take its requests again').action(async (flags) =>
    (await bridge()).pauseCommand(flags, false),
  );
}
