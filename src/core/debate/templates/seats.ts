// Which CLI takes a seat that names none.
import { type CliRuntime, mainRuntimes } from '../../contract/runtime.ts';

export interface Installation {
  runtimes: { locate(runtime: CliRuntime): Promise<unknown> };
}

export async function installedRuntimes({ runtimes }: Installation): Promise<CliRuntime[]> {
  const paths = await Promise.all(mainRuntimes.map((runtime) => runtimes.locate(runtime)));
  return mainRuntimes.filter((_, index) => paths[index]);
}

export const runtimeFor = (seat: number, installed: CliRuntime[]) =>
  installed[seat % installed.length] ?? 'claude';
