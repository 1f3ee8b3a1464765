import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Action, defineAgent, defineConfig, policyFor } from 'countersign';
import { permissions, toolBox } from 'countersign/tools';
import { scriptedModel } from './scripted-model.js';

const here = fileURLToPath(new URL('.', import.meta.url));

// Each conversation works on a copy of its own. Commands see that copy and the system's programs, and have no network.
const tools = toolBox('coding', {
  root: ({ conversationId }) => join(here, 'workspaces', encodeURIComponent(conversationId)),
  // Clone your repository here. This runs outside the sandbox, so it may use your credentials.
  setUp: (directory) => cp(join(here, 'project'), directory, { recursive: true }),
  tearDown: ({ root }) => rm(root, { recursive: true, force: true }),
  idleTimeout: '7d',
  commandTimeout: '2m',
});

export default defineConfig({
  agents: [
    defineAgent({
      name: 'coder',
      model: process.env.COUNTERSIGN_MODEL || scriptedModel,
      instructions: [
        'You fix bugs in a JavaScript project. Its tests run with `node --test`.',
        'See a test fail, make the smallest change under src/ that fixes it, and see the tests pass.',
        'Then add a line to CHANGELOG.md, and say what you changed.',
      ].join('\n'),
      tools,
      maxSteps: 40,
      // The stricter ruling wins. The sandbox holds whatever they rule.
      policy: [
        // Changing anything else, the tests included, needs approval.
        permissions({ mode: 'allowlist', commands: ['node --test', 'ls'], paths: ['src/**'] }),
        // A URL can carry source code away.
        policyFor({ tool: 'webfetch' }, Action.requireApproval({ reason: 'Reaches the internet' })),
      ],
    }),
  ],
});
