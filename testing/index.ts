export { type ModelServer, type ModelServerOptions, startModelServer } from './model-server.js';
export type { ModelProtocol, ScriptedCall, ScriptedMessage, ScriptedReply, ScriptedRequest } from './script.js';
