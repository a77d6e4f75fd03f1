import { RiffError } from '../../core/contract/errors.ts';

/** For saving under a name that may be taken. */
export const withReplaceHint = <T>(saving: Promise<T>) =>
  saving.catch((error): never => {
    if (!(error instanceof RiffError) || error.code !== 'CONFLICT') throw error;
    throw new RiffError('INVALID', `${error.message} Add --force to replace it.`);
  });
