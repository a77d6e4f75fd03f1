import which from 'which';

export const chromiumOnPath = () =>
  ['chromium', 'chromium-browser', 'google-chrome']
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean) ?? undefined;

/** For Playwright, which uses its own Chromium where PATH has none. The flags keep the browser off the network. */
export const launchOptions = () => ({
  executablePath: chromiumOnPath(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});
