import './no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/inter/wght-italic.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/theme.css';
import './ui/controls.css';
import './ui/overlays.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { startSession } from './shell/session.ts';

startSession();
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
