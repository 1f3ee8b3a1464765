import type { JSX } from 'preact';
import { Dialog, Field, Form } from '../parts/form.js';
import { Facts } from '../parts/notice.js';
import { applyTheme, readPreference, savePreference } from '../preferences.js';
import { useSession } from '../session.js';
import { shortcuts } from '../shortcuts.js';

export function AccountDialog({ onClose, onSignOut }: { onClose(): void; onSignOut(): Promise<void> }): JSX.Element {
  const { name, roles, scopes, tenant } = useSession().identity;
  return (
    <Dialog title="Account and keys" onClose={onClose}>
      <Form action="Sign out" isDangerous onSubmit={onSignOut}>
        <Facts of={{ Name: name, Roles: roles.join(', ') || 'none', Scopes: scopes.join(', '), Tenant: tenant }} />
        <Field label="Theme">
          {(control) => (
            <select
              {...control}
              value={readPreference('theme') ?? 'system'}
              onChange={(event) => {
                savePreference('theme', event.currentTarget.value);
                applyTheme();
              }}
            >
              <option value="system">As the system</option>
              <option value="light">Light</option>
              <option value="dark">Dark</option>
            </select>
          )}
        </Field>
        <label class="option">
          <input
            type="checkbox"
            checked={readPreference('shortcuts') !== 'off'}
            onChange={(event) => savePreference('shortcuts', event.currentTarget.checked ? 'on' : 'off')}
          />
          Use single-key shortcuts
        </label>
        <dl class="keys">
          {shortcuts.map(([key, meaning]) => (
            <div key={key}>
              <dt>{meaning}</dt>
              <dd>
                <kbd>{key}</kbd>
              </dd>
            </div>
          ))}
        </dl>
      </Form>
    </Dialog>
  );
}
