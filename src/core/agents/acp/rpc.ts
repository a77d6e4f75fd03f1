// JSON-RPC with one agent process.
import { messageOf } from '../../contract/errors.ts';
import { AgentError } from '../agent-error.ts';
import type { Channel } from '../channel.ts';
import { kindOf } from './failures.ts';
import { envelope } from './messages.ts';

/** The agent answered with an error, as opposed to dying. */
export class Refusal extends AgentError {}

export class Rpc {
  onNotification: (method: string, params: unknown) => void = () => {};
  /** Returns nothing for a method that is not offered. */
  onRequest: (method: string, params: unknown) => Promise<object> | undefined = () => undefined;

  constructor(readonly channel: Channel) {
    channel.onMessage = (message) => this.#read(message);
  }

  call(method: string, params: object) {
    return this.channel.request((id) => ({ jsonrpc: '2.0', id, method, params }));
  }

  send(message: object) {
    this.channel.send({ jsonrpc: '2.0', ...message });
  }

  #read(message: unknown) {
    const { id, method, params, result, error } = envelope.parse(message);
    if (!method) {
      if (!error) return this.channel.answer(String(id), result);
      const words = error.data ? `${error.message} ${JSON.stringify(error.data)}` : error.message;
      return this.channel.answer(String(id), new Refusal(kindOf(words, error.code), words.slice(0, 2000)));
    }
    if (id === undefined) return this.onNotification(method, params);
    const answer = this.onRequest(method, params);
    if (!answer) return this.send({ id, error: { code: -32601, message: 'Not allowed.' } });
    answer.then(
      (result) => this.send({ id, result }),
      (error) => this.send({ id, error: { code: -32603, message: messageOf(error) } }),
    );
  }
}
