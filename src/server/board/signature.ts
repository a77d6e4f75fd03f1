// For senders that sign a body and cannot set an Authorization header, as GitHub's webhooks do.
import { createHmac } from 'node:crypto';

export const SIGNATURE_HEADER = 'X-Hub-Signature-256';

const hmac = (secret: string, data: string | Buffer) =>
  createHmac('sha256', secret).update(data).digest('hex');

/**
 * Derived, so that the board's file holds nothing that could sign. Whoever can read the local token is the person
 * already. It changes when the key is rotated.
 */
export const signingSecret = (token: string, keyHash: string) => `whsec_${hmac(token, `webhook:${keyHash}`)}`;

export const signatureOf = (secret: string, body: Buffer) => `sha256=${hmac(secret, body)}`;
