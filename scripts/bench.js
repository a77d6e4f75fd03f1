// `npm run bench`: installs what is missing, builds, and runs the benchmarks named in its arguments.
import { fail, install, npm, requireNode, root } from './npm.js';

requireNode();
install(root, "Riff's packages");
const { installAgentClis, installChromium } = await import('./test-tools.js');
installAgentClis();
installChromium();
if (!npm(['run', '--silent', 'build'])) fail('The build failed.');
process.exitCode = npm(['exec', '--no', '--', 'tsx', 'bench/run.ts', ...process.argv.slice(2)]) ? 0 : 1;
