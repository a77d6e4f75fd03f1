import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const executableEntries: Plugin = {
  name: 'executable-entries',
  async writeBundle({ dir = '' }, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type === 'chunk' && file.isEntry) await chmod(join(dir, file.fileName), 0o755);
    }
  },
};

/**
 * Importing one of Node's modules runs all of its lazy getters, and so loads streams, crypto and more. Requiring it
 * does not, which spares a short command a quarter of its time. SQLite's loader is quicker that way too.
 */
const requireInstead: Plugin = {
  name: 'require-instead',
  renderChunk: (code) =>
    code
      .replace(
        /^import \{([^}]+)\} from ("node:[\w/]+");$/gm,
        (_, names: string, id) =>
          `const {${names.replaceAll(' as ', ': ')}} = process.getBuiltinModule(${id});`,
      )
      .replace(
        /\bimport(?=\("@photostructure\/sqlite"\))/g,
        'process.getBuiltinModule("node:module").createRequire(import.meta.url)',
      ),
};

/** Node spends longer finding a small file than running it, so what the quickest commands load is kept together. */
const groups = [
  { name: 'base', test: /cli.(run-command|commands.(board|debate).list)\.ts$/ },
  { name: 'flags', test: /cli.(main|\w+-program)\.ts$/ },
];

export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [requireInstead, executableEntries],
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node20.19',
    outDir: 'out/cli',
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: { riff: 'src/cli/start.ts', riffctl: 'src/cli/riffctl.ts' },
      // Optional parts of `ws` and ink. Vite would stand empty modules in for them, which `ws` then calls.
      external: ['bufferutil', 'utf-8-validate', 'react-devtools-core'],
      // Chunks sit beside the entry, so that every one of them finds the rest of the build at `..`.
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        comments: { jsdoc: false },
        codeSplitting: { groups },
        banner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
