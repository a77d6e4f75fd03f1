import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inPackage = (path: string) =>
  fileURLToPath(new URL(`../../node_modules/electron/${path}`, import.meta.url));

/** Looked up by hand, because importing `electron` starts a download where the binary is missing. */
export function electronBinary(): string | undefined {
  if (!existsSync(inPackage('path.txt'))) return undefined;
  const path = inPackage(`dist/${readFileSync(inPackage('path.txt'), 'utf8')}`);
  return existsSync(path) ? path : undefined;
}
