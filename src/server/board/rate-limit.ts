const MINUTE_MS = 60_000;

/** Counts uses by name over the last minute. One that is refused does not count. */
export function rateLimit(now: () => Date) {
  const uses = new Map<string, number[]>();
  /** 0 if the use is allowed, or else the seconds until one will be. */
  return (name: string, perMinute: number): number => {
    const time = now().getTime();
    // A use in the future is from before the clock was set back.
    const times = (uses.get(name) ?? []).filter((used) => used > time - MINUTE_MS && used <= time);
    uses.set(name, times);
    if (times.length >= perMinute) return Math.ceil(((times[0] ?? time) + MINUTE_MS - time) / 1000);
    times.push(time);
    return 0;
  };
}
