import { chmod, writeFile } from 'node:fs/promises';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const entries = { riff: 'src/cli/start.ts', riffctl: 'src/cli/riffctl.ts' };

/** Node spends longer finding a small file than running it, so what the quickest commands load is kept together. */
const groups = [
  { name: 'base', test: /cli.(run-command|commands.board.list)\.ts$/ },
  { name: 'debate-list', test: /cli.commands.debate.list\.ts$/ },
  { name: 'flags', test: /cli.(main|\w+-program)\.ts$/ },
];

const forNode = (build: EnvironmentOptions['build']): EnvironmentOptions => ({
  consumer: 'server',
  resolve: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    // Every chunk sits beside the entry, and so finds the rest of the build at `..`.
    outDir: 'out/cli',
    target: 'node20.19',
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    reportCompressedSize: false,
    ...build,
  },
});

/** CommonJS, which Node starts sooner than a module. */
const commands = forNode({
  rolldownOptions: {
    input: entries,
    // Optional parts of `ws`. Vite would stand empty modules in for them, which `ws` then calls.
    external: ['bufferutil', 'utf-8-validate'],
    output: {
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].js',
      chunkFileNames: '[name]-[hash].js',
      comments: { jsdoc: false },
      codeSplitting: { groups },
      banner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
    },
  },
});

/** A module, since ink awaits at its top level. */
const liveViews = forNode({
  emptyOutDir: false,
  license: { fileName: 'THIRD-PARTY-LICENSES-live-views.txt' },
  rolldownOptions: {
    input: 'src/cli/live-views.ts',
    external: ['bufferutil', 'utf-8-validate', 'react-devtools-core'],
    output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs', comments: { jsdoc: false } },
  },
});

const liveViewsApart: Plugin = {
  name: 'live-views-apart',
  enforce: 'pre',
  resolveId: (id) => (id === './live-views.ts' ? { id: './live-views.mjs', external: true } : undefined),
};

export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [liveViewsApart],
  environments: { commands, liveViews },
  builder: {
    async buildApp({ build, environments }) {
      for (const [name, environment] of Object.entries(environments))
        if (name !== 'client') await build(environment);
      await writeFile('out/cli/package.json', '{ "type": "commonjs" }\n');
      for (const name of Object.keys(entries)) await chmod(`out/cli/${name}.js`, 0o755);
    },
  },
});
