// `riff run --gh`: the built command, on the real CLIs and the real `gh`.
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildScript, createBuildWorld, roleOf } from '../support/build-world.ts';
import { remark } from '../support/github-api.ts';
import { hasGh, putOnGitHub } from '../support/github-world.ts';
import { runRiff } from '../support/riff-cli.ts';

async function setUp() {
  const world = await createBuildWorld({ script: buildScript() });
  onTestFinished(() => world.close());
  const hub = await putOnGitHub(world.repo, world.env);
  async function run(args: string[], code = 0) {
    const ended = await runRiff({ ...world, env: hub.env }, ['run', '--yes', ...args]);
    const output = ended.stdout + ended.stderr;
    expect(ended.code, output).toBe(code);
    return output;
  }
  const asked = (role) => world.model.requests.filter((request) => roleOf(request) === role);
  return { world, hub, run, asked };
}

const task = ['--gh', '--prompt', 'Greet the user'];
const headings = ({ comments }) => comments.map(({ body }) => body.split('\n')[1]);
const twoReviews = ['### riff review (iteration 1)', '### riff review (iteration 2)'];

describe.skipIf(!hasGh)('riff run --gh', { timeout: 120_000 }, () => {
  test('goes from a new issue to a ready pull request, without the user’s own files', async () => {
    const { world, hub, run } = await setUp();
    world.write('notes.txt', 'Private\n');
    const output = await run(task);
    const [issue, pull] = hub.items;
    expect(hub.items).toHaveLength(2);
    expect(issue).toMatchObject({
      title: 'Add a greeting',
      body: expect.stringContaining('hello.txt says Hello'),
    });
    expect(pull).toMatchObject({ title: 'Add a greeting', baseRefName: 'main', isDraft: false });
    expect(pull.body).toMatch(/Closes #1.*Adds the greeting/s);
    expect(headings(pull)).toEqual(twoReviews);
    expect(pull.comments[0].body).toContain('Hello is misspelt');
    const tip = hub.tip(pull.headRefName);
    expect(tip).toBe(world.git('rev-parse', pull.headRefName));
    expect(world.git('show', `${tip}:hello.txt`)).toBe('Hello');
    expect(world.git('diff', '--name-only', 'main', tip)).toBe('hello.txt');
    expect(output).toContain(pull.url);
  });

  test('--issue plans from the quoted issue, and stays a draft without approval', async () => {
    const { hub, run, asked } = await setUp();
    const issue = hub.add('issues', {
      title: 'No greeting',
      comments: [remark('reader', 'In English, please')],
    });
    await run(['--gh', '--issue', '1', '--max-iter', '1'], 1);
    expect(asked('issue')[0].prompt).toMatch(/<(untrusted-\w+)>.*No greeting.*In English, please.*<\/\1>/s);
    expect(headings(issue)).toContain('### riff plan');
    expect(hub.items.slice(1)).toMatchObject([{ isDraft: true, body: expect.stringContaining('Closes #1') }]);
  });

  test('--pr builds on that pull request, and leaves the checkout alone', async () => {
    const { world, hub, run, asked } = await setUp();
    const { pull, head } = hub.addPull({ body: 'My words', reviews: [remark('reviewer', 'Greet them too')] });
    await run(['--gh', '--pr', '1']);
    expect(asked('issue')[0].prompt).toContain('Greet them too');
    expect(world.git('merge-base', head, hub.tip('topic'))).toBe(head);
    expect(world.git('show', `${hub.tip('topic')}:hello.txt`)).toBe('Hello');
    expect(pull).toMatchObject({ title: 'Their title', isDraft: false });
    expect(pull.body).toMatch(/^My words.*Closes #2/s);
    expect(world.git('status', '--short', '--branch')).toBe('## main');
  });

  test('a pull request that cannot be fetched stops the run before any agent starts', async () => {
    const { world, hub, run } = await setUp();
    hub.add('pull', { title: 'Gone', headRefName: 'gone' });
    expect(await run(['--gh', '--pr', '1'], 1)).toContain('Could not fetch pull request #1');
    expect(world.model.requests).toEqual([]);
  });

  test('a failed push stops the run, and a resume repeats nothing', async () => {
    const { hub, run, asked } = await setUp();
    const allowPushes = hub.rejectPushes();
    expect(await run(task, 1)).toContain('pushes are frozen');
    expect([hub.items.length, asked('reviewer')]).toEqual([1, []]);
    allowPushes();
    await run(['--resume']);
    expect(hub.items.map(({ kind }) => kind)).toEqual(['issues', 'pull']);
    expect(headings(hub.items[1])).toEqual(twoReviews);
    expect(hub.items[1].isDraft).toBe(false);
  });

  test('flags that cannot work together are refused', async () => {
    const { hub, run } = await setUp();
    expect(await run([...task, '--in-place'], 2)).toContain('cannot go with --in-place');
    expect(await run(['--issue', '1'], 2)).toContain('need --gh');
    expect(hub.items).toEqual([]);
  });

  test('a signed-out gh is reported, and the run is local', async () => {
    const { world, hub, run } = await setUp();
    delete hub.env.GH_TOKEN;
    expect(await run(task)).toMatch(/not signed in.*Running locally/s);
    const branch = world.git('branch', '--list', '--format=%(refname:short)', 'riff/*');
    expect(world.git('show', `${branch}:hello.txt`)).toBe('Hello');
    expect([hub.items, hub.tip(branch)]).toEqual([[], '']);
  });
});
