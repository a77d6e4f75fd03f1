// Request bodies are read from Node's own stream: a web Request around it would cost more than most routes do.
import type { IncomingMessage } from 'node:http';
import { messageOf, RiffError } from '../../core/contract/errors.ts';
import { decodeText } from '../../core/system/files.ts';
import { Refusal } from './refusal.ts';

const tooLarge = (maxBytes: number) =>
  new Refusal('TOO_LARGE', `The body is over ${maxBytes.toLocaleString('en')} bytes.`);

export function requireDeclaredSize({ headers }: IncomingMessage, maxBytes: number): void {
  if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
}

/** Counts the bytes as they come, since a chunked body declares no size. */
export const readBody = (request: IncomingMessage, maxBytes: number) =>
  new Promise<Buffer>((resolve, reject) => {
    requireDeclaredSize(request, maxBytes);
    const cutShort = () => reject(new RiffError('INVALID', 'The body was cut short.'));
    if (request.destroyed) return cutShort();
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= maxBytes) return;
      request.off('data', take);
      chunks.length = 0;
      reject(tooLarge(maxBytes));
    };
    request.on('data', take).on('error', cutShort);
    request.on('end', () => resolve(Buffer.concat(chunks)));
  });

/** No body is an empty object. */
export function parseBody({ headers }: IncomingMessage, bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  // Only pages are held to it, since `curl -d` and `fetch` label JSON as a form or as text.
  if (headers.origin !== undefined && !/^application\/json\b/i.test(headers['content-type'] ?? ''))
    throw new Refusal('UNSUPPORTED_TYPE', 'A page must send Content-Type: application/json.');
  const text = decodeText(bytes, 'The body');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RiffError('INVALID', `The body is not valid JSON (${messageOf(error)}).`);
  }
}
