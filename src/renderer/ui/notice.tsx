import { type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './notice.css';

interface Props {
  icon?: LucideIcon;
  tone?: 'bad' | 'plain';
  /** It is news, which a screen reader should say at once. */
  alert?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export const Notice = ({ icon: Icon = TriangleAlert, tone, alert, action, children }: Props) => (
  <div className="notice" data-tone={tone} role={alert ? 'alert' : undefined}>
    <Icon />
    <div className="grow">{children}</div>
    {action}
  </div>
);
