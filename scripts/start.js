// `npm start`: installs, builds, and becomes the `riff` command, arguments included.
import { fail, install, npm, requireNode, root } from './npm.js';

requireNode();
install(root, "Riff's packages");
console.error('Building Riff…');
if (!npm(['run', '--silent', 'build'], { stdio: ['ignore', 2, 2] })) fail('The build failed.');
await import('../out/cli/riff.js');
