// The life of a session, whatever its protocol: start, interrupt, kill, close.
import type { TurnEvent } from '../contract/live-turn.ts';
import { within } from '../system/child.ts';
import type { Connection } from './adapter.ts';
import { failureOf } from './agent-error.ts';
import type { AgentSession, TurnResult } from './session.ts';
import { failed, type Timing, Turn } from './turn.ts';

export class CliSession implements AgentSession {
  #turn?: Turn;
  #death?: Error;

  constructor(
    private readonly connecting: Promise<Connection>,
    private readonly timing: Timing,
  ) {
    const die = (cause: Error) => {
      this.#death ??= cause;
      this.#turn?.finish(failed(failureOf(this.#death)));
    };
    connecting.then(({ channel, ready }) => {
      channel.onOutput = () => this.#turn?.heard();
      void channel.ended.then(die);
      ready.catch((error) => {
        die(error);
        return channel.close();
      });
    }, die);
  }

  async send(prompt: string, signal: AbortSignal, emit: (event: TurnEvent) => void): Promise<TurnResult> {
    if (signal.aborted) return { outcome: 'interrupted', text: '' };
    const obstacle = this.#death ?? (this.#turn && new Error('The agent is still in its previous turn.'));
    if (obstacle) return { ...failed(failureOf(obstacle)), text: '' };

    const turn = new Turn(emit, this.timing);
    const interrupt = () => turn.stop({ outcome: 'interrupted' });
    this.#turn = turn;
    signal.addEventListener('abort', interrupt);
    this.#run(turn, prompt).catch((error) => turn.finish(failed(failureOf(error))));
    const result = await turn.result;
    signal.removeEventListener('abort', interrupt);
    this.#turn = undefined;
    return result;
  }

  async close() {
    this.#turn?.stop({ outcome: 'interrupted' });
    await this.#turn?.result;
    const connection = await this.connecting.catch(() => undefined);
    await connection?.channel.close();
  }

  async #run(turn: Turn, prompt: string) {
    // Until the prompt is handed over there is nothing to interrupt.
    turn.stopping.onabort = () => turn.finish({ outcome: 'interrupted' });
    const connection = await this.connecting;
    await connection.ready;
    if (turn.settled) return;
    turn.stopping.onabort = async () => {
      if (turn.settled) return;
      connection.interrupt();
      if (!(await within(this.timing.interruptMs, turn.result))) await connection.channel.close();
    };
    await connection.start(turn, prompt);
  }
}
