/**
 * How `riff ui` shows a page that it holds the token, before the page sends it. Otherwise whoever took the port
 * while Riff was down would be handed it. The port is part of the proof, so that it cannot be relayed from another.
 */
export async function serverProof(token: string, port: string, challenge: string): Promise<string> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey(
    'raw',
    bytes(`riff ${token}`),
    { name: 'HMAC', hash: 'SHA-256' },
    false,
    ['sign'],
  );
  const signature = await crypto.subtle.sign('HMAC', key, bytes(`${port} ${challenge}`));
  return `${port} ${btoa(String.fromCharCode(...new Uint8Array(signature)))}`;
}
