// Apart from tunnel.ts, so that `riff --help` does not load what starts one.
export const tunnelChoices = ['cloudflare', 'ngrok', 'tailscale', 'none'] as const;
export type TunnelChoice = (typeof tunnelChoices)[number];
