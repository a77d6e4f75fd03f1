// A CLI process that speaks JSON lines, with the requests that await its answer.
import { stripVTControlCharacters } from 'node:util';
import { limits } from '../contract/limits.ts';
import { type Child, type Command, type Exit, startChild, within } from '../system/child.ts';
import { lineSplitter } from '../system/lines.ts';
import { AgentError, failureOf, PROBE_MS } from './agent-error.ts';

export class Channel {
  /** Why it ended. Settles once no process is left. */
  readonly ended: Promise<AgentError>;
  onMessage: (message: unknown) => void = () => {};
  onOutput = () => {};

  readonly #child: Child;
  readonly #waiting = new Map<string, (answer: unknown) => void>();
  #requests = 0;
  #cause?: AgentError;
  #end?: AgentError;
  /** The latest line that was not JSON, such as a sign-in notice. */
  #notice = '';

  constructor(command: Command, cwd?: string, cleanUp?: () => Promise<void>) {
    this.#child = startChild(command, cwd);
    const split = lineSplitter(limits.lineBytes, (line) => this.#read(line));
    this.#child.stdout.on('data', (chunk: Buffer) => {
      if (this.#cause) return;
      this.onOutput();
      if (split(chunk)) return;
      this.fail(new AgentError('other', `The CLI printed a line of over ${limits.lineBytes / 2 ** 20} MB.`));
    });
    this.ended = this.#child.exited.then(async (exit) => {
      split(Buffer.from('\n'));
      await cleanUp?.().catch(() => {});
      this.#end = this.#cause ?? explainExit(exit, this.#notice);
      for (const answer of this.#waiting.values()) answer(this.#end);
      return this.#end;
    });
  }

  send(message: object) {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Sends a message and waits for `answer` to be called with its id. */
  request(message: (id: string) => object): Promise<unknown> {
    if (this.#end) return Promise.reject(this.#end);
    const id = `riff-${this.#requests++}`;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, (answer) => (answer instanceof Error ? reject(answer) : resolve(answer)));
      this.send(message(id));
    });
  }

  /** An Error rejects the request. */
  answer(id: string, answer: unknown) {
    this.#waiting.get(id)?.(answer);
    this.#waiting.delete(id);
  }

  /** Ends the process, with this as the reason. */
  fail(cause: AgentError) {
    this.#cause ??= cause;
    void this.#child.stop();
  }

  async close() {
    this.fail(new AgentError('crash', 'The CLI was stopped.'));
    await this.ended;
  }

  /** For a process that is started only to be asked something: closes it once that is answered. */
  async closeAfter<T extends object>(questions: Promise<T>): Promise<T> {
    try {
      const answers = await within(PROBE_MS, questions);
      if (!answers) throw new AgentError('silence', `The CLI did not answer in ${PROBE_MS / 1000} seconds.`);
      return answers;
    } finally {
      await this.close();
    }
  }

  #read(line: string) {
    if (this.#cause) return;
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      this.#notice = line.trim().slice(0, 1000) || this.#notice;
      return;
    }
    try {
      this.onMessage(message);
    } catch (error) {
      this.fail(new AgentError('other', `The CLI's output could not be read: ${failureOf(error).message}`));
    }
  }
}

/** With no protocol left to ask, the process's last words are all there is to go by. */
function explainExit({ code, signal, stderr, error }: Exit, notice: string): AgentError {
  if (error) return new AgentError('other', `The CLI could not be started: ${error.message}`);
  const words = stripVTControlCharacters(`${stderr}\n${notice}`)
    .split('\n')
    // Codex logs routine things there, each with a time stamp.
    .filter((line) => line.trim() && !/^\d{4}-\d\d-\d\dT/.test(line))
    .slice(-8)
    .join('\n');
  if (/unknown option|unexpected argument|unrecognized subcommand/i.test(words)) {
    return new AgentError('too-old', words);
  }
  if (/not (logged|signed) in|please (log|sign) ?in|\/login\b/i.test(words)) {
    return new AgentError('sign-in', words);
  }
  const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  return new AgentError('crash', `The CLI ${how}.${words && `\n${words}`}`);
}
