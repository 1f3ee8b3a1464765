import { defineTool } from 'countersign';
import { z } from 'zod';
import { environments, listReleases, liveVersion, release, services } from './platform.js';

const target = z.object({ service: z.enum(services), environment: z.enum(environments) });

export const status = defineTool({
  name: 'status',
  description: 'Find out which version of a service is live',
  input: target,
  effect: 'read-only',
  run: async (input) => ({ ...input, version: await liveVersion(input) }),
});

export const deploy = defineTool({
  name: 'deploy',
  description: 'Deploy a version of a service. Production takes only the version that is live in staging.',
  input: target.extend({ version: z.string().regex(/^\d+\.\d+\.\d+$/) }),
  timeout: '20m',
  title: ({ service, version, environment }) => `Deploy ${service} ${version} to ${environment}`,

  // Days may pass before the window opens. If a hotfix has gone out by then, the call is stale and does not undo it.
  async preview(input) {
    const live = await liveVersion(input);
    return { text: `${input.service} in ${input.environment}: ${live} to ${input.version}`, fingerprint: live };
  },

  async run(input, { idempotencyKey, progress }) {
    progress(`Rolling out ${input.version}`);
    await release(input, { version: input.version, key: idempotencyKey });
    return `${input.service} ${input.version} is live in ${input.environment}.`;
  },

  // A rollout that is not listed may still be under way, so that case is left to a person.
  async reconcile(input, { idempotencyKey }) {
    const isListed = (await listReleases(input)).some(({ key }) => key === idempotencyKey);
    return isListed ? { happened: true, result: `${input.service} ${input.version} was released.` } : undefined;
  },
});
