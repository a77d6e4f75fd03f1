import script from '../../../resources/demo/debate.json';
import type { Conversation } from '../contract/conversation.ts';
import { conversationOf } from './create.ts';

export const demoConversation = (): Conversation =>
  conversationOf({
    title: script.title,
    prompt: script.prompt,
    rounds: script.rounds,
    supportFolders: [],
    webSearch: false,
    roles: script.roles.map((role) => ({ ...role, runtime: 'demo' })),
  });
