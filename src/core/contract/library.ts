// Finding, sharing and reusing debates.
import { z } from 'zod';
import type { NewDebate } from './new-debate.ts';

export interface Template {
  /** What `--template` takes. */
  id: string;
  kind: 'built-in' | 'template' | 'draft';
  name: string;
  description?: string;
  /** Ready for the New chat sheet. A built-in template's prompt is empty, and its roles are on the installed CLIs. */
  debate: NewDebate;
}

export interface TemplateList {
  templates: Template[];
  /** Templates and drafts that cannot be used, each with file, line and key. */
  problems: string[];
}

export interface SearchHit {
  id: string;
  title: string;
  kind: 'question' | 'turn' | 'verdict' | 'artifact';
  /** The turn itself; for an artifact the turn that wrote it; for a verdict the last turn judged; otherwise 0. */
  turn: number;
  speakerName?: string;
  /** For an artifact, beginning `files/`. */
  path?: string;
  /** One line of plain text around the first match. */
  snippet: { before: string; match: string; after: string };
}

export interface SearchResult {
  hits: SearchHit[];
  /** There are more than were asked for. */
  more: boolean;
}

export const exportFormatSchema = z.enum(['md', 'html', 'json']);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

export interface ExportedFile {
  name: string;
  text: string;
}
