import { ContextMenu } from '@base-ui/react/context-menu';
import { Menu } from '@base-ui/react/menu';
import { ChevronDown, Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface MenuAction {
  label: string;
  icon: LucideIcon;
  hint?: string;
  disabled?: boolean;
  run(): void;
}

const Actions = ({ actions, align }: { actions: MenuAction[]; align?: 'end' }) => (
  <Menu.Portal>
    <Menu.Positioner align={align} sideOffset={4}>
      <Menu.Popup className="popup">
        {actions.map(({ label, icon: Icon, hint, disabled, run }) => (
          <Menu.Item key={label} className="popup-item" disabled={disabled} onClick={run}>
            <Icon />
            <span className="grow">{label}</span>
            {hint && <kbd className="soft">{hint}</kbd>}
          </Menu.Item>
        ))}
      </Menu.Popup>
    </Menu.Positioner>
  </Menu.Portal>
);

export const MoreMenu = (props: {
  label: string;
  actions: MenuAction[];
  quiet?: boolean;
  worded?: boolean;
}) => (
  <Menu.Root>
    <Menu.Trigger
      className={`button ${props.worded ? '' : 'icon'} ${props.quiet ? 'quiet' : ''}`}
      aria-label={props.label}
    >
      {props.worded && props.label}
      {props.worded ? <ChevronDown /> : <Ellipsis />}
    </Menu.Trigger>
    <Actions actions={props.actions} align="end" />
  </Menu.Root>
);

export const WithContextMenu = (props: { actions: MenuAction[]; className: string; children: ReactNode }) => (
  <ContextMenu.Root>
    <ContextMenu.Trigger className={props.className}>{props.children}</ContextMenu.Trigger>
    <Actions actions={props.actions} />
  </ContextMenu.Root>
);
