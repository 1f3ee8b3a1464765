import { type Command, InvalidArgumentError, Option } from 'commander';
import { CountersignError } from '../../core/base/errors.js';
import { describeFault } from '../../server/fault.js';
import type { OidcOptions, ServerOptions } from '../../server/index.js';
import { onInterrupt, whenAborted } from '../exit.js';
import { examples, parseCount } from '../options.js';
import { requireConfig } from '../project/find-config.js';
import { note, print } from '../terminal/output.js';
import { withClient } from '../with-client.js';
import { parseScopes } from './token.js';

export const defaultPort = 7420;

interface Flags {
  port: number;
  host: string;
  origin?: string[];
  rateLimit?: number;
  slack?: true | string;
  oidcIssuer?: string;
  oidcAudience?: string;
  oidcJwksUrl?: string;
  oidcNameClaim?: string;
  oidcRolesClaim?: string;
  oidcTenantClaim?: string;
  oidcAllTenants?: boolean;
  oidcGrant?: OidcOptions['grants'];
}

export function serve(program: Command): void {
  const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  program
    .command('serve')
    .description('serve the HTTP API and the console')
    .option('--port <port>', 'the port; 0 takes any that is free', parseCount, defaultPort)
    .option('--host <host>', 'the address to listen on; 0.0.0.0 opens it to the network', '127.0.0.1')
    .option('--origin <origin>', 'let pages of this origin call the API; may be repeated', repeated)
    .option('--rate-limit <count>', 'requests a minute for each credential (default: 12000)', parseCount)
    .option('--slack [config]', "take decisions from the config's Slack app (default: countersign.config.ts)")
    .option('--oidc-issuer <url>', 'accept the JWTs of this OpenID Connect provider')
    .option('--oidc-audience <audience>', 'what their aud claim must hold')
    .addOption(
      new Option('--oidc-grant <role=scopes>', 'the scopes of a role, or of * for all; may be repeated').argParser(
        parseGrant,
      ),
    )
    .option('--oidc-name-claim <claim>', 'the claim that names who decides (default: sub)')
    .option('--oidc-roles-claim <claim>', 'the claim that lists their roles (default: roles)')
    .option('--oidc-tenant-claim <claim>', 'the claim that confines them to a tenant')
    .option('--oidc-all-tenants', 'let them reach every tenant, in place of that claim')
    .option('--oidc-jwks-url <url>', "the provider's keys (default: found by discovery)")
    .addHelpText(
      'after',
      examples('countersign serve --port 7420', 'countersign token create finance-lead --scope read,decide'),
    )
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { createServer } = await import('../../server/index.js');
  const slack = flags.slack === undefined ? undefined : await loadSlackApp(flags.slack);
  await withClient(async (client) => {
    const server = createServer({
      client,
      oidc: toOidc(flags),
      slack,
      origins: flags.origin,
      limits: { requestsPerMinute: flags.rateLimit },
      onError: noteFault,
    });
    // A connection to Slack would otherwise keep a server that cannot listen alive.
    const listening = await server.listen({ port: flags.port, host: flags.host }).catch((error) => {
      server.close();
      throw error;
    });
    const interrupted = onInterrupt();
    print(`The console and the API are at ${listening.url}`);
    await whenAborted(interrupted);
    await listening.close();
  });
}

async function loadSlackApp(named: true | string): Promise<ServerOptions['slack']> {
  const { loadConfig } = await import('../project/load-config.js');
  const { slack } = await loadConfig(requireConfig(named === true ? undefined : named));
  if (slack !== undefined) return slack;
  throw new CountersignError('invalid_config', 'The config has no Slack app. Add `slack` to it, or leave --slack out.');
}

export function noteFault(error: unknown): void {
  note(`A request failed: ${describeFault(error)}`);
}

// What is missing is passed on as empty, for the server to name.
function toOidc(flags: Flags): OidcOptions | undefined {
  if (!Object.keys(flags).some((name) => name.startsWith('oidc'))) return undefined;
  return {
    issuer: flags.oidcIssuer ?? '',
    audience: flags.oidcAudience ?? '',
    grants: flags.oidcGrant ?? {},
    jwksUrl: flags.oidcJwksUrl,
    nameClaim: flags.oidcNameClaim,
    rolesClaim: flags.oidcRolesClaim,
    tenantClaim: flags.oidcTenantClaim,
    allTenants: flags.oidcAllTenants,
  };
}

// A role may hold an equals sign, as the name of an LDAP group does.
function parseGrant(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, role, scopes] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (role === undefined || scopes === undefined)
    throw new InvalidArgumentError('Give one such as finance=read,decide.');
  return { ...earlier, [role]: parseScopes(scopes, Object.hasOwn(earlier, role) ? earlier[role] : []) };
}
