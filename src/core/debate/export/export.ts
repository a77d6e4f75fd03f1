import type { ExportedFile, ExportFormat } from '../../contract/library.ts';
import { limits } from '../../contract/limits.ts';
import { listArtifacts, readArtifact } from '../store/artifacts.ts';
import type { Place } from '../store/catalog.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { slugOf } from '../templates/shelf.ts';
import { headOf } from '../view.ts';
import type { ExportedDebate } from './report.ts';

/** In the order they were written. Together they are kept within the limit of one. */
async function readTextArtifacts(folder: string): Promise<ExportedDebate['artifacts']> {
  const artifacts: ExportedDebate['artifacts'] = [];
  let room = limits.artifactBytes;
  for (const artifact of (await listArtifacts(folder)).reverse()) {
    const content =
      artifact.size > room ? undefined : await readArtifact(folder, artifact.path).catch(() => undefined);
    if (content?.kind === 'text') room -= artifact.size;
    artifacts.push({ ...artifact, text: content?.kind === 'text' ? content.text : undefined });
  }
  return artifacts;
}

/** An export is for sharing, so it leaves out the CLIs' session ids and the paths that Riff recorded. */
function toJson({ conversation, entries, state, judge, problems, artifacts }: ExportedDebate): string {
  const { supportFolders, ...setup } = conversation;
  const shared = entries.map(({ sessionID, context, tools, citations, ...entry }) => ({
    ...entry,
    citations: citations?.map(({ path, ...citation }) => citation),
  }));
  const { verdict, usage: judgeUsage } = judge;
  return `${JSON.stringify({ conversation: setup, state, entries: shared, verdict, judgeUsage, artifacts, problems }, null, 2)}\n`;
}

async function render(debate: ExportedDebate, format: ExportFormat): Promise<string> {
  if (format === 'json') return toJson(debate);
  const report = (await import('./report.ts')).reportOf(debate);
  return format === 'md'
    ? (await import('./markdown.ts')).toMarkdown(report)
    : (await import('./html.ts')).toPage(report);
}

export async function exportDebate({ folder }: Place, format: ExportFormat): Promise<ExportedFile> {
  const [stored, artifacts] = await Promise.all([new DebateReader(folder).read(), readTextArtifacts(folder)]);
  const name = [...slugOf(stored.conversation.title)].slice(0, 60).join('');
  return {
    name: `${name}.${format}`,
    text: await render({ ...headOf(stored), entries: stored.entries, artifacts }, format),
  };
}
