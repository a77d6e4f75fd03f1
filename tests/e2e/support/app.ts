// The window in Chromium, served by the built `riff ui`, in a world of its own.
import { test as base, expect, type Page } from '@playwright/test';
import { createBuildWorld } from '../../support/build-world.ts';
import type { WorldOptions } from '../../support/cli-world.ts';
import type { ModelRequest } from '../../support/model-server.ts';
import { cueOf } from '../../support/riff-cli.ts';
import { startUi } from '../../support/ui-server.ts';

export { expect };

function partsOf(page: Page) {
  const main = page.getByRole('main');
  const sheet = page.getByRole('dialog');
  return {
    main,
    sheet,
    chats: page.getByRole('navigation').getByRole('option'),
    artifacts: page.getByRole('complementary'),
    transcript: main.getByRole('region', { name: 'Transcript' }),
    state: main.locator('header').getByRole('status'),
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    turn: (name: string, round: number) => main.getByRole('article', { name: `${name}, round ${round}` }),
    role: (seat: number) => sheet.getByRole('group', { name: `Role ${seat}` }),
  };
}

async function createApp(page: Page, options: WorldOptions) {
  const world = await createBuildWorld(options);
  let ui: Awaited<ReturnType<typeof startUi>> | undefined;
  const parts = partsOf(page);
  return {
    ...parts,
    world,
    async open() {
      ui = await startUi(world.env);
      await page.goto(ui.url);
      await expect(page.getByRole('button', { name: /^Claude/ })).not.toContainText('Checking');
    },
    quit: () => ui?.stop(),
    /** With the default roles: Advocate on Claude and Critic on Codex. */
    async startDebate(prompt: string, rounds = 1) {
      await page.getByRole('navigation').getByRole('button', { name: 'New chat' }).click();
      await parts.sheet.getByLabel('Prompt', { exact: true }).fill(prompt);
      await parts.sheet.getByLabel('Rounds').fill(String(rounds));
      await parts.button('Create and start').click();
      await expect(parts.sheet).toBeHidden();
    },
  };
}

/** Every test also fails on an uncaught error, a breach of the page's policy, or a request to another origin. */
export const test = base.extend<{ clis: WorldOptions['clis']; app: Awaited<ReturnType<typeof createApp>> }>({
  clis: undefined,
  app: async ({ page, clis }, use) => {
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('request', (request) => {
      if (request.isNavigationRequest() || request.url().startsWith('data:')) return;
      if (new URL(request.url()).origin !== new URL(page.url()).origin) faults.push(request.url());
    });
    await page.exposeFunction('reportBreach', (what: string) => faults.push(`Blocked by the CSP: ${what}`));
    await page.addInitScript(
      `addEventListener('securitypolicyviolation', (event) => reportBreach(event.blockedURI))`,
    );
    const app = await createApp(page, { clis });
    await use(app);
    await app.quit();
    await app.world.close();
    expect(faults).toEqual([]);
  },
});

/** Who a model request is for, as `Advocate 2`. */
export function turnOf(request: ModelRequest): string {
  const { name, round } = cueOf(request);
  return `${name} ${round}`;
}

/** A promise for a step's `hold`, and the call that lets the reply go on. */
export function gate() {
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { hold, release };
}

export const signInRefused = {
  status: 401,
  error: { type: 'authentication_error', message: 'invalid x-api-key' },
};
