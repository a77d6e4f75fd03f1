import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from './button.tsx';

/** `worded` shows the label, where otherwise there is only an icon. */
export function CopyButton({ text, label, worded }: { text: string; label: string; worded?: boolean }) {
  const [copied, setCopied] = useState(false);

  const words = copied ? 'Copied' : label;

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <Button
      {...(worded ? { children: words } : { look: 'quiet', className: 'copy', label: words })}
      icon={copied ? Check : Copy}
      onClick={async () => {
        await navigator.clipboard.writeText(text);
        setCopied(true);
      }}
    />
  );
}
