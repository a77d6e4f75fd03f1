// Which git remote stands for which GitHub repository, and where a run's commits go.
import { z } from 'zod';
import { RiffError } from '../contract/errors.ts';
import type { Gh } from './github-cli.ts';

interface Remote {
  name: string;
  url: string;
  host: string;
  /** `owner/name`, in lower case. */
  slug: string;
}

export interface Remotes {
  all: Remote[];
  /** The repository that holds the issues and pull requests. */
  base: Remote;
  /** Where new branches go: the user's fork, if they work from one. */
  own: Remote;
}

const SLUG = /(?<=[:/])([^:/]+\/[^:/]+?)(?:\.git)?\/?$/;
const HOST = /^(?:[\w+]+:\/\/)?(?:[^@/]+@)?([^:/]+)[:/]/;

export async function readRemotes(
  git: (...args: string[]) => Promise<string>,
  repo: string,
): Promise<Remotes | undefined> {
  const listed = (await git('remote', '-v')).matchAll(/^(\S+)\t(\S+) \(fetch\)/gm);
  const parsed = [...listed].flatMap(([, name = '', url = '']): Remote[] => {
    const [host, slug] = [url.match(HOST)?.[1], url.match(SLUG)?.[1]];
    return host && slug ? [{ name, url, host, slug: slug.toLowerCase() }] : [];
  });
  const { hostname, pathname } = new URL(repo);
  const onHost = parsed.filter(({ host }) => host === hostname);
  // A host may go by an SSH alias, and a renamed repository by its old name.
  const base =
    [...onHost, ...parsed].find(({ slug }) => `/${slug}` === pathname.toLowerCase()) ??
    (onHost.length === 1 ? onHost[0] : undefined);
  if (!base) return undefined;
  const all = parsed.filter(({ host }) => host === base.host || host === hostname);
  const preferred = (await git('config', '--default=origin', '--get', 'remote.pushDefault')).trim();
  return { all, base, own: all.find(({ name }) => name === preferred) ?? base };
}

const headSchema = z.object({
  state: z.string(),
  headRefName: z.string(),
  isCrossRepository: z.boolean(),
  maintainerCanModify: z.boolean(),
  headRepository: z.object({ name: z.string() }).nullable(),
  headRepositoryOwner: z.object({ login: z.string() }).nullable(),
});

/** Where a pull request's own branch lives. Rejects if the user cannot add to it. */
export async function headOf(gh: Gh, repo: string, { all, base }: Remotes, number: number) {
  const pull = await gh.view(['pr', 'view', `${number}`, `--repo=${repo}`], headSchema);
  const refuse = (why: string) => new RiffError('CONFLICT', `Cannot push to pull request #${number}: ${why}`);
  if (pull.state !== 'OPEN') throw refuse(`it is ${pull.state.toLowerCase()}.`);
  const branch = pull.headRefName;
  if (!pull.isCrossRepository) return { remote: base.name, branch };
  if (!pull.headRepository?.name || !pull.headRepositoryOwner) throw refuse('its fork was deleted.');

  const fork = `${pull.headRepositoryOwner.login}/${pull.headRepository.name}`;
  const mayWrite = async (url: string) => {
    const access = z.object({ viewerPermission: z.string().nullable() });
    const { viewerPermission } = await gh.view(['repo', 'view', url], access);
    return ['ADMIN', 'MAINTAIN', 'WRITE'].includes(viewerPermission ?? '');
  };
  const asMaintainer = pull.maintainerCanModify && (await mayWrite(repo));
  if (!asMaintainer && !(await mayWrite(new URL(`/${fork}`, repo).href)))
    throw refuse(
      `its branch is in the fork ${fork}, which you cannot write to. If you are a maintainer, ask its author to allow edits by maintainers.`,
    );
  const known = all.find(({ slug }) => slug === fork.toLowerCase());
  return { remote: known?.name ?? base.url.replace(SLUG, () => `${fork}.git`), branch };
}
