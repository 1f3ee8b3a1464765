import { Action, defineAgent, defineConfig, nextOfficeHours, type Policy } from 'countersign';
import { maintenanceWindow } from './maintenance-window.js';
import { liveVersion } from './platform.js';
import { scriptedModel } from './scripted-model.js';
import { deploy, status } from './tools.js';

type Rule = Policy<typeof status | typeof deploy>;

// A policy is asked again after any wait, so staging is checked once more when the window opens.
const stagingFirst: Rule = async (call) => {
  if (call.tool !== 'deploy') return undefined;
  const { service, environment, version } = call.input;
  if (environment === 'staging') return Action.execute();
  const staged = await liveVersion({ service, environment: 'staging' });
  return staged === version ? undefined : Action.reject(`Staging has ${staged}. Deploy ${version} there first.`);
};

const twoApprovers: Rule = ({ tool, input }) => {
  if (tool !== 'deploy' || input.environment !== 'production') return undefined;
  return Action.requireApproval({
    reason: 'Changes production',
    roles: ['release-manager'],
    quorum: 2,
    excludeRequester: true,
    remindEvery: '4h',
  });
};

const inTheWindow: Rule = ({ tool, input }) => {
  if (tool !== 'deploy' || input.environment !== 'production') return undefined;
  const { notBefore, notAfter } = nextOfficeHours(maintenanceWindow);
  return Action.defer(notBefore, { notAfter, overrideRoles: ['incident-commander'] });
};

export default defineConfig({
  agents: [
    defineAgent({
      name: 'deployer',
      model: process.env.COUNTERSIGN_MODEL || scriptedModel,
      instructions: 'You release services. Deploy to staging, check its status, and only then deploy to production.',
      tools: [status, deploy],
      // All three must be met: approvals are asked for now, and the call runs in the window.
      policy: [stagingFirst, twoApprovers, inTheWindow],
    }),
  ],
});
