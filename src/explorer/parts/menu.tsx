import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { attempt } from '../shell/toasts.js';
import type { DialogOf } from './dialog.js';

export interface Action {
  name: string;
  key?: string;
  isDangerous?: boolean;
  isCurrent?: boolean;
  /** Set on the first of a group. */
  isApart?: boolean;
  dialog?: DialogOf;
  run?: () => unknown;
}

interface ActionMenuProps {
  /** Says what the actions are for. */
  label: string;
  /** What is false is not allowed, and is left out. */
  actions: readonly (Action | false | null | undefined)[];
  className?: string;
  /** What the button shows, by default three dots. */
  children?: ReactNode;
}

export function ActionMenu({ label, actions, className = 'quiet', children }: ActionMenuProps): ReactNode {
  const [opened, setOpened] = useState<Action>();
  const allowed = actions.filter((action): action is Action => Boolean(action));
  // The dialog gets the page's latest data, and stays open even if its action is no longer offered.
  const current = allowed.find(({ name }) => name === opened?.name) ?? opened;
  const classOf = ({ isDangerous, isApart, isCurrent }: Action): string =>
    [isDangerous && 'dangerous', isApart && 'apart', isCurrent && 'current'].filter(Boolean).join(' ');
  return (
    <>
      {allowed.length > 0 && (
        <MenuTrigger>
          <Button className={className} aria-label={label}>
            {children ?? <Ellipsis aria-hidden />}
          </Button>
          <Popover className="menu" placement="bottom end">
            <Menu>
              {allowed.map((action) => (
                <MenuItem
                  key={action.key ?? action.name}
                  className={classOf(action)}
                  onAction={() => (action.run ? attempt(action.run) : setOpened(action))}
                >
                  {action.name}
                </MenuItem>
              ))}
            </Menu>
          </Popover>
        </MenuTrigger>
      )}
      {current?.dialog?.({ onClose: () => setOpened(undefined) })}
    </>
  );
}
