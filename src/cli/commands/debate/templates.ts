import { readConversation } from '../../../core/debate/store/conversation-file.ts';
import { listTemplates, saveTemplate } from '../../../core/debate/templates/templates.ts';
import { riff } from '../../engine.ts';
import { err, inert, inertLine, out, printJson } from '../../output/terminal.ts';
import { withReplaceHint } from '../replace-hint.ts';

export async function printTemplates({ json }: { json?: boolean }): Promise<void> {
  const { templates, problems } = await listTemplates(riff);
  for (const problem of problems) err.line(err.paint('yellow', inert(problem)));
  if (json) return printJson(templates, 2);
  const width = Math.max(0, ...templates.map(({ id }) => id.length));
  for (const { id, name, description, debate } of templates) {
    const roles = debate.roles.map((role) => role.name).join(', ');
    out.line(`${out.paint('bold', inertLine(id).padEnd(width))}  ${inertLine(description ?? name)}`);
    out.line(`${' '.repeat(width)}  ${out.paint('dim', inertLine(roles))}`);
  }
}

export async function saveDebateAsTemplate(
  id: string,
  name: string,
  { force }: { force?: boolean },
): Promise<void> {
  const conversation = await readConversation((await riff.debates.find(id)).folder);
  const { folder, template } = await withReplaceHint(saveTemplate(riff, conversation, name, force));
  out.line(inert(folder));
  err.line(err.paint('dim', `Use it: riff debate new --template ${inertLine(template.id)} "Your question"`));
}
