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

/** Node spends longer finding a small file than running it, so what the quickest commands load is kept together. */
const groups = [
  { name: 'base', test: /(cli.main|contract.(board|limits)|system.home)\.ts$/ },
  { name: 'board-reading', test: /commands.board.list\.ts$/ },
];

export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [executableEntries],
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node20.19',
    outDir: 'out/cli',
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: { riff: 'src/cli/riff.ts', riffctl: 'src/cli/riffctl.ts' },
      // Optional parts of `ws` and ink. Vite would stand empty modules in for them, which `ws` then calls.
      external: ['bufferutil', 'utf-8-validate', 'react-devtools-core'],
      // Chunks sit beside the entry, so that every one of them finds the rest of the build at `..`.
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups },
        banner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
