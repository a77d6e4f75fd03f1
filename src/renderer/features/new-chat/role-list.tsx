import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { memo } from 'react';
import { MoreMenu } from '../../ui/menu.tsx';
import { FieldError } from '../../ui/notes.tsx';
import { RoleEditor } from '../roles/role-editor.tsx';
import { edit, editRole, type Seat, useNewChat } from './store.ts';

function RoleMenu({ roles, role, seat }: { roles: Seat[]; role: Seat; seat: number }) {
  const others = roles.toSpliced(seat, 1);
  const moveTo = (place: number) => ({
    disabled: place < 0 || place >= roles.length,
    run: () => edit({ roles: others.toSpliced(place, 0, role) }),
  });
  return (
    <MoreMenu
      quiet
      label="Role actions"
      actions={[
        { label: 'Speak earlier', icon: ArrowUp, ...moveTo(seat - 1) },
        { label: 'Speak later', icon: ArrowDown, ...moveTo(seat + 1) },
        { label: 'Remove', icon: Trash2, run: () => edit({ roles: others }) },
      ]}
    />
  );
}

export const RoleList = memo(() => {
  const roles = useNewChat((draft) => draft.roles);
  const errors = useNewChat((draft) => draft.errors);
  return (
    <div className="stack role-list">
      {roles.map((role, seat) => (
        <RoleEditor
          key={role.key}
          role={role}
          seat={seat}
          onChange={(change) => editRole(seat, change)}
          errors={errors}
          errorPath={`roles.${seat}.`}
          menu={<RoleMenu roles={roles} role={role} seat={seat} />}
        />
      ))}
      <FieldError error={errors.roles} />
    </div>
  );
});
