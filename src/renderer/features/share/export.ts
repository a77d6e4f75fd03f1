import { Braces, FileCode, FileText } from 'lucide-react';
import { commands } from '../../../core/contract/commands.ts';
import { type ExportFormat, exportFormatSchema } from '../../../core/contract/library.ts';
import { api } from '../../connection/index.ts';
import type { MenuAction } from '../../ui/menu.tsx';
import { reportError } from '../../ui/toasts.tsx';

const formats = {
  md: { icon: FileText, type: 'text/markdown' },
  html: { icon: FileCode, type: 'text/html' },
  json: { icon: Braces, type: 'application/json' },
};

async function download(id: string, format: ExportFormat): Promise<void> {
  const { name, text } = await api.debates.export({ id, format });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: formats[format].type }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export const exportActions = (id: string): MenuAction[] =>
  exportFormatSchema.options.map((format) => ({
    label: commands[`export-${format}`].label,
    icon: formats[format].icon,
    run: () => void download(id, format).catch(reportError),
  }));
