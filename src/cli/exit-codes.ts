export const exitCodes = { done: 0, failed: 1, badInput: 2, paused: 3, interrupted: 130 } as const;
