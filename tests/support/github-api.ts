// As much of GitHub's API as `gh` needs for Riff's commands, on a Unix socket.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** `gh` speaks plain HTTP to this host, and the name can never lead off the machine. */
export const HOST = 'github.localhost';
export const TOKEN = 'dummy-token';
export const SLUG = 'acme/shop';

const page = (nodes) => ({ nodes, totalCount: nodes.length, pageInfo: { hasNextPage: false } });
export const remark = (login: string, body: string) => ({ author: { login }, body });

export async function startGitHubApi(socket: string, hasBranch: (slug: string, branch: string) => boolean) {
  const items = [];
  const permissions = { [SLUG]: 'WRITE' };
  /** Operations that fail once: `refused` before they take effect, `unanswered` after. */
  const faults = { refused: new Set(), unanswered: new Set() };

  function add(kind: 'issues' | 'pull', fields) {
    const number = items.length + 1;
    const [owner, name] = (fields.fork ?? SLUG).split('/');
    items.push({
      kind,
      number,
      id: `item-${number}`,
      url: `http://${HOST}/${SLUG}/${kind}/${number}`,
      state: 'OPEN',
      ...remark('reporter', ''),
      comments: [],
      reviews: [],
      lineComments: [],
      isCrossRepository: Boolean(fields.fork),
      headRepository: { name },
      headRepositoryOwner: { login: owner },
      ...fields,
    });
    return items.at(-1);
  }

  const byId = (id) => items.find((item) => item.id === id);
  const ofKind = (kind) => items.filter((item) => item.kind === kind);
  const shown = (item) => ({ ...item, comments: page(item.comments), reviews: page(item.reviews) });
  const numbered = (among, number) => {
    const item = among.find((each) => each.number === number);
    if (!item) throw new Error(`Could not resolve to an item with the number of ${number}.`);
    return shown(item);
  };
  const body = (written: string) => {
    if (written.length > 65_536) throw new Error('Body is too long (maximum is 65536 characters)');
    return written;
  };
  const repository = (owner, name) => ({
    id: 'repository',
    name,
    owner: { login: owner },
    url: `http://${HOST}/${owner}/${name}`,
    hasIssuesEnabled: true,
    viewerPermission: permissions[`${owner}/${name}`] ?? 'READ',
    defaultBranchRef: { name: 'main' },
  });
  const listed = (kind) => page(ofKind(kind).map(shown).reverse());

  const operations = {
    RepositoryInfo: ({ owner, name }) => ({ repository: repository(owner, name) }),
    IssueRepositoryInfo: ({ owner, name }) => ({ repository: repository(owner, name) }),
    IssueByNumber: ({ number }) => ({
      repository: { hasIssuesEnabled: true, issue: numbered(items, number) },
    }),
    PullRequestByNumber: ({ pr_number }) => ({
      repository: { pullRequest: numbered(ofKind('pull'), pr_number) },
    }),
    CommentsForIssue: ({ id }) => ({ node: { comments: page(byId(id).comments) } }),
    PullRequestForBranch: () => ({ repository: { pullRequests: listed('pull') } }),
    IssueList: () => ({ repository: { hasIssuesEnabled: true, issues: listed('issues') } }),
    PullRequestList: () => ({ repository: { pullRequests: listed('pull') } }),
    IssueCreate: ({ input }) => ({
      createIssue: { issue: shown(add('issues', { title: input.title, body: body(input.body) })) },
    }),
    PullRequestCreate: ({ input: { title, baseRefName, draft, ...input } }) => {
      const [headRefName, owner] = input.headRefName.split(':').reverse();
      const fork = owner && `${owner}/shop`;
      if (!hasBranch(fork ?? SLUG, headRefName) || !hasBranch(SLUG, baseRefName))
        throw new Error('No such branch');
      const pull = add('pull', {
        title,
        body: body(input.body),
        headRefName,
        baseRefName,
        isDraft: draft,
        fork,
      });
      return { createPullRequest: { pullRequest: shown(pull) } };
    },
    CommentCreate: ({ input }) => {
      const item = byId(input.subjectId);
      item.comments.push(remark('me', body(input.body)));
      return { addComment: { commentEdge: { node: { url: `${item.url}#issuecomment-1` } } } };
    },
    PullRequestReadyForReview: ({ input }) => {
      byId(input.pullRequestId).isDraft = false;
      return { markPullRequestReadyForReview: { pullRequest: { id: input.pullRequestId } } };
    },
  };

  function graphql({ query, variables }) {
    const name = query.match(/(?:query|mutation) (\w+)/)?.[1];
    try {
      if (!operations[name] || faults.refused.delete(name)) throw new Error(`The stand-in refused ${name}`);
      const data = operations[name](variables);
      if (faults.unanswered.delete(name)) throw new Error(`The stand-in lost its answer to ${name}`);
      return { data };
    } catch (error) {
      return { errors: [{ message: error.message }] };
    }
  }

  const server = createServer(async (request, response) => {
    const sent = JSON.parse((await text(request)) || '{}');
    const reply = (status, value, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(value));
    if (request.headers.authorization !== `token ${TOKEN}`) return reply(401, { message: 'Bad credentials' });
    const url = new URL(request.url, `http://api.${HOST}`);
    if (url.pathname === '/graphql') return reply(200, graphql(sent));
    const [, number, comments] = url.pathname.match(`^/repos/${SLUG}/pulls/(\\d+)(/comments)?$`) ?? [];
    const pull = byId(`item-${number}`);
    if (pull && comments) {
      // One to a page, so that two are enough to need paging.
      const at = Number(url.searchParams.get('page') ?? 1);
      url.searchParams.set('page', `${at + 1}`);
      const more = at < pull.lineComments.length ? { link: `<${url}>; rel="next"` } : {};
      return reply(200, pull.lineComments.slice(at - 1, at), more);
    }
    if (pull && request.method === 'PATCH') return reply(200, Object.assign(pull, sent));
    return reply(404, { message: `Not Found: ${request.url}` });
  });
  await once(server.listen(socket), 'listening');
  return { items, add, permissions, faults, close: () => once(server.close(), 'close') };
}
