import { expect, test } from 'vitest';
import { buildCall } from '../../../cli/run/request.js';
import { defineAgent } from '../../../core/define/agent.js';
import { parseConfig } from '../../../core/define/config.js';
import { defineTool } from '../../../core/define/tool.js';

test('a tool that runs in its caller is refused before anyone is asked about it, unless a program may claim it', async () => {
  const ship = defineTool({ name: 'ship', description: 'Ships', input: {}, runsIn: 'caller' });
  const config = parseConfig({ agents: [defineAgent({ name: 'shop', tools: [ship] })] });
  await expect(buildCall('ship', '{}', {}, config)).rejects.toThrow(/"ship" has runsIn: 'caller'.*governTool/);
  for (const flags of [{ detach: true }, { turn: 'A-17' }])
    expect(await buildCall('ship', '{}', flags, config)).toMatchObject({ tool: 'ship' });
});
