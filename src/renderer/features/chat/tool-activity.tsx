import { memo, useState } from 'react';
import type { ToolUse } from '../../../core/contract/entry.ts';
import { describeTool } from '../../../core/contract/format.ts';

const IN_SUMMARY = 3;

function summarise(tools: ToolUse[]): string {
  const latest = tools.slice(-IN_SUMMARY).map(describeTool);
  const sentence = latest.map((text, index) => (index ? text.charAt(0).toLowerCase() + text.slice(1) : text));
  return (tools.length > IN_SUMMARY ? `${tools.length} steps · ` : '') + sentence.join(', ');
}

export const ToolActivity = memo(({ tools }: { tools: ToolUse[] }) => {
  const [open, setOpen] = useState(false);
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span className="cut">{summarise(tools)}</span>
      </summary>
      {open && (
        <ul>
          {tools.map((tool) => (
            <li key={tool.id} className={tool.status === 'failed' ? 'warn' : ''} title={tool.target}>
              {describeTool(tool)}
            </li>
          ))}
        </ul>
      )}
    </details>
  );
});
