import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';

/** The SDK's own client, which checks each result against its tool's output schema. It closes with the test. */
async function connect(transport, options) {
  const client = new Client({ name: 'test', version: '1' }, options);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const { tools } = await client.listTools();
  const send = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    tools,
    send,
    /** The tool's result. There must be no error. */
    async call(name, input) {
      const { isError, content, structuredContent } = await send(name, input);
      expect(isError && content[0].text).toBeFalsy();
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    /** The text of the tool's error, or undefined if it has none. */
    async refusal(name, input) {
      const { isError, content } = await send(name, input);
      return isError ? content[0].text : undefined;
    },
  };
}

export async function mcpOverHttp(url, token, options) {
  const headers = token ? { authorization: `Bearer ${await token}` } : {};
  return connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
    options,
  );
}

/** As someone with these roles, at an instance or at one of its spaces. */
export function mcpAs(instance, { url = instance.url }, id, ...roles) {
  return mcpOverHttp(url, id && instance.tokens.sign({ id, roles }, 86_400_000));
}

/** Starts the built command. */
export function mcpOverStdio(words, env, options) {
  const args = [packagePath('dist/cli/main.js'), 'mcp', ...words];
  return connect(
    new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }),
    options,
  );
}
