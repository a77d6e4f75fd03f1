import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import script from '../../../resources/demo/debate.json';
import { demoFile } from '../agents/demo/script.ts';
import { writePrivate } from '../system/files.ts';
import { conversationOf } from './create.ts';
import { conversationsFolder } from './store/layout.ts';

/** What the demo's user says during the opening round. */
export const demoMessage = script.message;

/** The code that it argues about is kept in the conversation's own folder, so its citations are really checked. */
export function planDemo(home: string) {
  const conversation = conversationOf({
    title: script.title,
    prompt: script.prompt,
    rounds: script.rounds,
    supportFolders: [],
    webSearch: false,
    order: 'blind-opening',
    stopEarly: true,
    verdict: true,
    roles: script.roles.map((role) => ({ ...role, runtime: 'demo' })),
  });
  conversation.supportFolders = [
    pathToFileURL(join(conversationsFolder(home), conversation.id, 'ledger')).href,
  ];
  const fill = (folder: string) =>
    writePrivate(join(folder, 'ledger', 'export.py'), demoFile('ledger/export.py') ?? '');
  return { conversation, fill };
}
