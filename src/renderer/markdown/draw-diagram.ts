// Loaded on demand.
import mermaid from 'mermaid';

let drawn = 0;
let queue: Promise<unknown> = Promise.resolve();

const palettes = {
  light: {
    primaryColor: '#f4f2ee',
    primaryBorderColor: '#cbc5b9',
    primaryTextColor: '#1f1d1a',
    lineColor: '#625d55',
    edgeLabelBackground: '#fdfcfa',
  },
  dark: {
    darkMode: true,
    background: '#191816',
    primaryColor: '#292724',
    primaryBorderColor: '#4b4740',
    primaryTextColor: '#ece8e1',
    lineColor: '#a39d93',
    edgeLabelBackground: '#191816',
  },
};

async function draw(source: string, scheme: keyof typeof palettes) {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    maxTextSize: 20_000,
    maxEdges: 300,
    theme: 'base',
    look: 'classic',
    themeVariables: palettes[scheme],
  });
  const { svg } = await mermaid.render(`diagram-${drawn++}`, source);
  const [, width, height] = /viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  return {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    width: Number(width),
    height: Number(height),
  };
}

/** As an image, which runs no script and follows no link. One at a time, since Mermaid's settings are global. */
export function drawDiagram(source: string, scheme: keyof typeof palettes) {
  const picture = queue.then(() => draw(source, scheme));
  queue = picture.catch(() => {});
  return picture;
}
