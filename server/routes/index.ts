import type { Route } from '../route.js';
import { callRoutes } from './calls.js';
import { chatRoutes } from './chat.js';
import { claimRoutes } from './claims.js';
import { conversationRoutes } from './conversations.js';
import { decisionRoutes } from './decisions.js';
import { deliveryRoutes } from './deliveries.js';
import { mcpRoutes } from './mcp.js';
import { operationRoutes } from './operations.js';
import { outcomeRoutes } from './outcomes.js';
import { quotaRoutes } from './quotas.js';
import { sessionRoutes } from './session.js';
import { turnRoutes } from './turns.js';

/** The one table behind routing, access, validation, the OpenAPI document and the types of the fetch client. */
export const endpoints = [
  ...turnRoutes,
  ...claimRoutes,
  ...callRoutes,
  ...decisionRoutes,
  ...conversationRoutes,
  ...chatRoutes,
  ...mcpRoutes,
  ...operationRoutes,
  ...quotaRoutes,
  ...outcomeRoutes,
  ...deliveryRoutes,
  ...sessionRoutes,
] as const;

/** The same objects, with the schemas and handlers that an endpoint's type leaves out. */
export const routes = endpoints as readonly { key: string }[] as readonly Route[];
