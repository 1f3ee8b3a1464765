// What the MCP gateway and the workers agree on.
import type { Effect } from './call.js';
import type { ToolDescription } from './model.js';
import type { TurnRequest } from './turn.js';

export const toolListWorkflowType = 'countersignTools';

/** An MCP server may show each tenant and each person other tools. */
export type ToolListRequest = Pick<TurnRequest, 'agent' | 'conversationId' | 'tenant' | 'requestedBy' | 'data'>;

/** `effect` is left out where it depends on the input. */
export type OfferedTool = ToolDescription & { effect?: Effect };

export type ToolList = { tools: OfferedTool[]; fault?: undefined } | { fault: string };

export const gatewayConversationPrefix = 'mcp';

/** Whether this is the conversation that one caller's calls through the gateway share. */
export function isGatewayConversation(id: string): boolean {
  return new RegExp(`^${gatewayConversationPrefix}_[\\da-f]{32}$`).test(id);
}
