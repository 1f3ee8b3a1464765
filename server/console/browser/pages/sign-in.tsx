import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Field, Form } from '../parts/form.js';
import { Logo } from '../parts/icon.js';
import { Failure } from '../parts/notice.js';
import { useTitle } from '../route.js';

export function SignIn({ error, onSubmit }: { error?: string; onSubmit(token: string): Promise<void> }): JSX.Element {
  const [hasTried, setTried] = useState(false);
  useTitle('Sign in');
  return (
    <main class="sign-in">
      <div class="stack">
        <Logo />
        <h1>Sign in to Countersign</h1>
        <p class="muted">Your decisions are recorded under the name on your token.</p>
        {!hasTried && <Failure message={error} />}
        <Form
          action="Sign in"
          onSubmit={({ token = '' }) => {
            setTried(true);
            // People paste the whole sign-in link, or a header's value, as often as the token.
            return onSubmit(token.trim().replace(/^Bearer\s+|^.*#\/sign-in\//i, ''));
          }}
        >
          <Field label="Token" hint="Whoever runs Countersign for your team can make one for you.">
            {(control) => <input {...control} type="password" name="token" required autocomplete="current-password" />}
          </Field>
        </Form>
      </div>
    </main>
  );
}
