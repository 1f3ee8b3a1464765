import { useLayoutEffect } from 'preact/hooks';
import { readPreference } from './preferences.js';

export const shortcuts = [
  ['j', 'Next call'],
  ['k', 'Previous call'],
  ['/', 'Filter'],
  ['a', 'Approve, answer or resolve'],
  ['e', 'Edit'],
  ['r', 'Reject'],
  ['s', 'Reschedule'],
  ['n', 'New turn'],
  ['?', 'This list'],
  ['Ctrl Enter', 'Send a form'],
  ['Esc', 'Close a form'],
] as const;

/** Keys open forms and move about. None of them decides anything. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = actions[event.key];
      const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select');
      const isOff = readPreference('shortcuts') === 'off' || document.querySelector('dialog[open]') !== null;
      if (action === undefined || isTyping || isOff || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
