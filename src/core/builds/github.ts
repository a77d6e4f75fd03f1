// A run's issue and pull request on GitHub, through the user's own `gh` and git.
import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { messageOf, RiffError } from '../contract/errors.ts';
import { parseJson } from '../system/json.ts';
import type { Forge, ForgeNeeds } from './forge.ts';
import { git } from './git.ts';
import { findGh, type Gh } from './github-cli.ts';
import { headOf, type Remotes, readRemotes } from './github-remotes.ts';
import {
  commentsSchema,
  fitBody,
  fitTitle,
  pullApi,
  quoteIssue,
  quotePull,
  withSection,
} from './github-text.ts';

/** Kept in the build's links, under `github`. */
const memorySchema = z.object({
  /** Hidden in all that this run posts, so that it can find a post whose answer it never got. */
  mark: z.string(),
  named: z.object({ issue: z.int().optional(), pr: z.int().optional() }),
  /** The name that the run's branch has on the remote. */
  branch: z.string().optional(),
  posts: z.record(z.string(), z.enum(['sent', 'done'])),
});

type Kind = 'issue' | 'pr';
type Work = Parameters<Forge['committed']>[0];

const NO_REMOTE = 'This repository has no GitHub remote. Add one with `git remote add origin URL`.';

const gitIn =
  ({ repo, env }: ForgeNeeds) =>
  (...args: string[]) =>
    git({ cwd: repo, env }, args);

/** A string says why GitHub cannot be used, and how to mend that. */
export async function openGitHub(needs: ForgeNeeds): Promise<Forge | string> {
  const gh = await findGh(needs.repo, needs.env);
  if (!gh)
    return 'The GitHub CLI, `gh`, is not installed. Get it from https://cli.github.com, then run `gh auth login`.';
  let repo: string;
  try {
    // Not `gh auth status`, which also fails for a stale login on some other host.
    repo = (await gh.view(['repo', 'view'], z.object({ url: z.url() }))).url;
  } catch (error) {
    const message = messageOf(error);
    if (/git remotes/.test(message)) return `${NO_REMOTE} For GitHub Enterprise, run \`gh auth login\`.`;
    if (/gh auth login|GH_TOKEN|HTTP 401/.test(message)) return '`gh` is not signed in. Run `gh auth login`.';
    return `${message}\nCheck that \`gh repo view\` works in this repository.`;
  }
  const remotes = await readRemotes(gitIn(needs), repo);
  return remotes
    ? new GitHub(needs, gh, repo, remotes)
    : `No git remote points at ${repo}. Add one with \`git remote add\`, or mend it with \`git remote set-url\`.`;
}

class GitHub implements Forge {
  readonly #memory: z.infer<typeof memorySchema>;
  readonly #git: ReturnType<typeof gitIn>;

  constructor(
    private readonly needs: ForgeNeeds,
    private readonly gh: Gh,
    /** The repository's web address. */
    private readonly repo: string,
    private readonly remotes: Remotes,
  ) {
    const { issue, pr, github } = needs.links;
    this.#memory = memorySchema.parse(
      github ?? { mark: randomBytes(8).toString('hex'), named: { issue, pr }, posts: {} },
    );
    needs.links.github = this.#memory;
    this.#git = gitIn(needs);
  }

  async readTask() {
    const { issue, pr } = this.#memory.named;
    const quotes = [
      issue && (await quoteIssue(this.gh, this.repo, issue)),
      pr && (await quotePull(this.gh, this.repo, pr)),
    ];
    return quotes.filter(Boolean).join('\n\n');
  }

  async fetchStart() {
    const { pr } = this.#memory.named;
    if (!pr) return undefined;
    // Refuses now, before anything is spent on work that could not be pushed.
    await headOf(this.gh, this.repo, this.remotes, pr);
    const ref = `refs/riff/pulls/${pr}`;
    await this.#git('fetch', '--no-tags', '--', this.remotes.base.name, `+refs/pull/${pr}/head:${ref}`).catch(
      explain(`Could not fetch pull request #${pr}`),
    );
    return (await this.#git('rev-parse', '--verify', `${ref}^{commit}`)).trim();
  }

  async planned(title: string, issueMarkdown: string) {
    if (this.#memory.named.issue) await this.#comment('issue', `### riff plan\n\n${issueMarkdown}`);
    else if (!this.needs.links.issue) await this.#open('issue', title, issueMarkdown, []);
  }

  async committed(work: Work) {
    const { links } = this.needs;
    const { named, mark } = this.#memory;
    // First, where neither a cut nor an unclosed code fence can swallow it.
    const text = `${links.issue ? `Closes #${links.issue}\n\n` : ''}${work.prMarkdown}`;
    if (!links.pr) await this.#requireBase(work);
    const branch = await this.#push(work);
    if (!links.pr) {
      const { own, base } = this.remotes;
      const head = own.slug === base.slug ? branch : `${own.slug.split('/')[0]}:${branch}`;
      const target = work.baseBranch ? [`--base=${work.baseBranch}`] : [];
      await this.#open('pr', work.title, text, ['--draft', `--head=${head}`, ...target]);
    }
    const now = await this.gh.view(
      this.#about('pr', 'view'),
      z.object({ title: z.string(), body: z.string() }),
    );
    const next = {
      title: named.pr ? now.title : fitTitle(work.title),
      body: withSection(now.body, mark, text),
    };
    // Not `gh pr edit`, whose older versions ask for classic projects, which GitHub has removed.
    if (next.title !== now.title || next.body !== now.body)
      await this.gh.run(
        [...pullApi(this.repo, `${links.pr}`), '--method=PATCH', '--input=-'],
        JSON.stringify(next),
      );
    await this.#comment('issue', `Riff is working on this in #${links.pr}.`);
  }

  async reviewed(iteration: number, reviewMarkdown: string) {
    await this.#comment('pr', `### riff review (iteration ${iteration})\n\n${reviewMarkdown}`);
  }

  async approved() {
    const { pr } = this.needs.links;
    if (!pr) return;
    await this.gh.run(this.#about('pr', 'ready'));
    this.needs.tell(`Ready for review: ${this.repo}/pull/${pr}`);
  }

  #about(kind: Kind, verb: string) {
    return [kind, verb, `${this.needs.links[kind]}`, `--repo=${this.repo}`];
  }

  async #hasBranch(remote: string, branch: string) {
    const found = this.#git('ls-remote', '--', remote, `refs/heads/${branch}`);
    return Boolean(await found.catch(explain(`Could not reach ${remote}`)));
  }

  /** Asked before the first push, which would otherwise publish a branch that the user has kept to themselves. */
  async #requireBase({ baseBranch }: Work) {
    const { name } = this.remotes.base;
    if (baseBranch && !(await this.#hasBranch(name, baseBranch)))
      throw new RiffError(
        'NOT_FOUND',
        `The pull request's base, ${baseBranch}, is not on ${name}. Push that branch first.`,
      );
  }

  /** A colleague's run, or a discarded one, may have left a branch of the same name. */
  async #freeName(wanted: string) {
    const memory = this.#memory;
    if (!memory.branch) {
      const taken = await this.#hasBranch(this.remotes.own.name, wanted);
      memory.branch = taken ? `${wanted}-${memory.mark.slice(0, 6)}` : wanted;
      await this.needs.save();
    }
    return memory.branch;
  }

  async #push(work: Work) {
    const { pr } = this.#memory.named;
    const { remote, branch } = pr
      ? await headOf(this.gh, this.repo, this.remotes, pr)
      : { remote: this.remotes.own.name, branch: await this.#freeName(work.branch) };
    const onlyThis = ['--no-follow-tags', '--recurse-submodules=no'];
    await this.#git('push', ...onlyThis, '--', remote, `${work.commit}:refs/heads/${branch}`).catch(
      explain(`Could not push to ${branch}`),
    );
    return branch;
  }

  /** Saved before a post is sent. True if it was sent before, and so may have arrived. */
  async #sending(key: string) {
    const again = key in this.#memory.posts;
    this.#memory.posts[key] = 'sent';
    await this.needs.save();
    return again;
  }

  async #open(kind: Kind, title: string, text: string, flags: string[]) {
    const { mark } = this.#memory;
    const repo = `--repo=${this.repo}`;
    let url: string | undefined;
    if (await this.#sending(kind)) {
      const recent = await this.gh.run([kind, 'list', repo, '--limit=100', '--json=url,body']);
      const schema = z.array(z.object({ url: z.string(), body: z.string() }));
      // Newest first, and a later one could only be a copy.
      url = parseJson(recent, schema).findLast(({ body }) => body.includes(mark))?.url;
    }
    url ??= await this.gh.run(
      [kind, 'create', repo, `--title=${fitTitle(title)}`, '--body-file=-', ...flags],
      withSection('', mark, text),
    );
    const number = url.match(/\/(\d+)\s*$/)?.[1];
    if (!number) throw new RiffError('UNREADABLE', `\`gh ${kind} create\` printed no address: ${url}`);
    this.needs.links[kind] = Number(number);
    this.#memory.posts[kind] = 'done';
    await this.needs.save();
    this.needs.tell(`Opened ${kind === 'pr' ? 'draft pull request' : 'issue'} ${url.trim()}`);
  }

  async #comment(kind: Kind, text: string) {
    const { mark, posts } = this.#memory;
    const key = createHash('sha256').update(text).digest('hex').slice(0, 12);
    if (!this.needs.links[kind] || posts[key] === 'done') return;
    const stamp = `<!-- riff ${mark} ${key} -->`;
    const arrived =
      (await this.#sending(key)) &&
      (await this.gh.view(this.#about(kind, 'view'), commentsSchema)).comments.some(({ body }) =>
        body.startsWith(stamp),
      );
    if (!arrived)
      await this.gh.run([...this.#about(kind, 'comment'), '--body-file=-'], fitBody(`${stamp}\n${text}`));
    posts[key] = 'done';
    await this.needs.save();
  }
}

const explain = (what: string) => (error: unknown) => {
  throw new RiffError('CONFLICT', `${what}: ${messageOf(error)}`);
};
