import { version } from '../../../package.json';
import { cliRuntimes } from '../contract/runtime.ts';
import { followDebate } from '../debate/follow/debate-feed.ts';
import { followList } from '../debate/follow/list-feed.ts';
import type { RunOptions } from '../debate/run/run.ts';
import { SearchIndex } from '../debate/search/search-index.ts';
import { inPieces, locateArtifact, readArtifact } from '../debate/store/artifacts.ts';
import type { Place } from '../debate/store/catalog.ts';
import { readConversation } from '../debate/store/conversation-file.ts';
import { userHome } from '../system/home.ts';
import { boardRouter } from './board-router.ts';
import { buildsRouter } from './builds-router.ts';
import type { Riff } from './riff.ts';
import { os, withRpcErrors } from './rpc-errors.ts';

// Loaded on first use: their parsers would otherwise slow every start.
const templates = () => import('../debate/templates/templates.ts');
const exporter = () => import('../debate/export/export.ts');

export function createRouter(riff: Riff) {
  const { home, env, host, debates, runtimes, settings } = riff;
  const index = new SearchIndex(home);
  const start = async (place: Place, options?: RunOptions) => {
    await debates.start(place, options);
    return { id: place.id };
  };

  return os.router({
    debates: {
      watchList: os.debates.watchList.handler(({ input, signal }) =>
        withRpcErrors(followList(home, debates.runs, signal, input?.selected)),
      ),
      watch: os.debates.watch.handler(async ({ input, signal }) =>
        withRpcErrors(followDebate((await debates.find(input.id)).folder, debates.runs, signal)),
      ),
      create: os.debates.create.handler(async ({ input }) => {
        const place = await debates.create(input.debate, input.start);
        return input.start ? start(place) : { id: place.id };
      }),
      createDemo: os.debates.createDemo.handler(async () => start(await debates.createDemo())),
      run: os.debates.run.handler(async ({ input }) => start(await debates.find(input.id), input)),
      stop: os.debates.stop.handler(async ({ input }) => debates.runs.stop(await debates.find(input.id))),
      pause: os.debates.pause.handler(async ({ input }) =>
        debates.runs.request(await debates.find(input.id), 'pause'),
      ),
      say: os.debates.say.handler(async ({ input }) => {
        await debates.say(await debates.find(input.id), input.text, input.interrupt);
      }),
      judge: os.debates.judge.handler(async ({ input }) => {
        await debates.judge(await debates.find(input.id));
      }),
      fork: os.debates.fork.handler(async ({ input }) =>
        debates.fork(await debates.find(input.id), input.turn),
      ),
      update: os.debates.update.handler(async ({ input }) =>
        debates.update(await debates.find(input.id), input.setup, input.roles),
      ),
      readCitation: os.debates.readCitation.handler(async ({ input }) =>
        debates.readCitation(await debates.find(input.id), input.turn, input.index),
      ),
      export: os.debates.export.handler(async ({ input }) =>
        (await exporter()).exportDebate(await debates.find(input.id), input.format),
      ),
      search: os.debates.search.handler(({ input, signal }) =>
        index.search(input.query, input.limit, signal),
      ),
      rename: os.debates.rename.handler(async ({ input }) =>
        debates.update(await debates.find(input.id), { title: input.title }),
      ),
      remove: os.debates.remove.handler(async ({ input }) => debates.remove(await debates.find(input.id))),
      reveal: os.debates.reveal.handler(async ({ input }) => {
        const { folder } = await debates.find(input.id);
        await host.reveal(input.path ? (await locateArtifact(folder, input.path)).file : folder);
      }),
      readArtifact: os.debates.readArtifact.handler(async ({ input }) =>
        inPieces(await readArtifact((await debates.find(input.id)).folder, input.path)),
      ),
    },
    builds: buildsRouter(riff),
    board: boardRouter(riff),
    templates: {
      list: os.templates.list.handler(async () => (await templates()).listTemplates(riff)),
      save: os.templates.save.handler(async ({ input }) => {
        const conversation = await readConversation((await debates.find(input.id)).folder);
        return (await (await templates()).saveTemplate(riff, conversation, input.name, input.replace))
          .template;
      }),
    },
    runtimes: {
      status: os.runtimes.status.handler(({ input }) => {
        if (input.refresh) runtimes.refresh();
        return Promise.all(cliRuntimes.map((runtime) => runtimes.status(runtime)));
      }),
      models: os.runtimes.models.handler(({ input }) => runtimes.models(input.runtime)),
    },
    settings: {
      get: os.settings.get.handler(() => settings.read()),
      update: os.settings.update.handler(({ input }) => settings.update(input)),
      readPrompt: os.settings.readPrompt.handler(({ input }) => settings.readPrompt(input.name)),
      savePrompt: os.settings.savePrompt.handler(({ input }) =>
        settings.savePrompt(input.name, input.text, input.previous),
      ),
    },
    host: {
      info: os.host.info.handler(() => ({
        version,
        platform: process.platform,
        userHome: userHome(env),
        hasFolderPicker: host.pickFolders !== undefined,
      })),
      pickFolders: os.host.pickFolders.handler(() => host.pickFolders?.() ?? []),
    },
  });
}
