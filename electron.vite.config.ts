import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

/** What the bundled libraries' licences ask to be shipped with them. */
const license = { fileName: 'THIRD-PARTY-LICENSES.txt' };

export default defineConfig({
  // The core loads some modules on demand for the sake of short commands, and the app needs them all.
  main: {
    build: { license, target: 'node24', rolldownOptions: { checks: { ineffectiveDynamicImport: false } } },
  },
  preload: {
    build: {
      target: 'node24',
      // A sandboxed window loads neither ES modules nor a second file.
      lib: { entry: 'src/main/preload.ts', formats: ['cjs'] },
      rolldownOptions: { output: { entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    plugins: [react()],
    // The same files serve `riff ui`, so they suit current browsers as well as Electron's.
    build: {
      target: 'es2023',
      cssTarget: ['chrome123', 'firefox128', 'safari17.5'],
      license,
      minify: true,
      chunkSizeWarningLimit: 1500,
    },
  },
});
