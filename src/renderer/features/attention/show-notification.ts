import { desktop } from '../../connection/desktop.ts';

/** By the tag, several windows show one notification between them. */
export function showNotification(title: string, body: string, tag: string, onClick: () => void): void {
  const notification = new Notification(title, { body, tag });
  notification.addEventListener('click', () => {
    if (desktop) desktop.showWindow();
    else window.focus();
    onClick();
    notification.close();
  });
}
