import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Conversation } from '../contract/conversation.ts';
import { type FieldErrors, RiffError } from '../contract/errors.ts';
import { expandHome } from '../system/home.ts';
import { pathOfURL } from './store/recents.ts';

export const supportPaths = ({ supportFolders }: Conversation) =>
  supportFolders.map((url) => pathOfURL(url) ?? url);

/** The earlier app may have stored accents decomposed, which only macOS treats as the same name. */
async function findFolder(path: string): Promise<string | undefined> {
  for (const spelling of new Set([path, path.normalize('NFC'), path.normalize('NFD')])) {
    if (isAbsolute(spelling) && (await stat(spelling).catch(() => undefined))?.isDirectory()) return spelling;
  }
  return undefined;
}

/** Folders as typed become URLs to store, or errors for the fields they were typed in. */
export async function checkSupportFolders(typed: readonly string[], env: NodeJS.ProcessEnv) {
  const urls = new Set<string>();
  const errors: FieldErrors = {};
  for (const [index, text] of typed.entries()) {
    if (!text.trim()) continue;
    const path = expandHome(text.trim(), env);
    const found = await findFolder(path);
    if (found) urls.add(pathToFileURL(resolve(found)).href);
    else if (isAbsolute(path))
      errors[`supportFolders.${index}`] = `There is no folder at ${path}. Check the path.`;
    else errors[`supportFolders.${index}`] = `Give the whole path of “${path}”, from / or ~.`;
  }
  return { urls: [...urls], errors };
}

/** Refuses rather than let agents argue, at the user's cost, without what they were meant to read. */
export function realSupportFolders(conversation: Conversation, id: string): Promise<string[]> {
  return Promise.all(
    supportPaths(conversation).map(async (path) => {
      const found = await findFolder(path);
      if (found) return realpath(found);
      const fix = `\`riff debate edit ${id.slice(0, 8)} --folder DIR\` (or \`--no-folders\`)`;
      throw new RiffError(
        'INVALID',
        `The support folder ${path} is missing. Put it back, or change the folders under Edit set-up or with ${fix}.`,
      );
    }),
  );
}
