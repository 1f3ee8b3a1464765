import { callRoutes } from './calls.js';
import { chatRoutes } from './chat.js';
import { conversationRoutes } from './conversations.js';
import { decisionRoutes } from './decisions.js';
import { operationRoutes } from './operations.js';
import { sessionRoutes } from './session.js';
import { turnRoutes } from './turns.js';

/** The one table behind routing, access, validation, the OpenAPI document and the types of the fetch client. */
export const routes = [
  ...turnRoutes,
  ...callRoutes,
  ...decisionRoutes,
  ...conversationRoutes,
  ...chatRoutes,
  ...operationRoutes,
  ...sessionRoutes,
] as const;
