/** A timeout that counts ticks instead of reading a clock, so that a laptop's sleep costs it one tick. */
export class Countdown {
  readonly #timer: NodeJS.Timeout;
  #ticks = 0;

  constructor(ms: number, onEnd: () => void) {
    const needed = Math.max(10, Math.ceil(ms / 1000));
    this.#timer = setInterval(() => {
      if (++this.#ticks <= needed) return;
      this.cancel();
      onEnd();
    }, ms / needed);
  }

  reset() {
    this.#ticks = 0;
  }

  cancel() {
    clearInterval(this.#timer);
  }
}
