// Apart from the schema, so that a list of debates can be printed without loading any.

export const failureLabels = {
  'sign-in': 'Sign-in needed',
  'usage-limit': 'Usage limit reached',
  overload: 'The model could not be reached',
  'unknown-model': 'Unknown model',
  'context-full': 'Too long for the model',
  'session-gone': 'The session was lost',
  silence: 'The CLI went silent',
  crash: 'The CLI crashed',
  'too-old': 'The CLI is too old',
  'missing-cli': 'The CLI is missing',
  budget: 'Budget reached',
  other: 'The turn failed',
};

export type FailureKind = keyof typeof failureLabels;
