import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { EMPTY_SETUP } from '../../shared/api/service.ts';

const MAX_PORT = 65535;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MAX_PORT) throw new InvalidArgumentError(`Give 0 to ${MAX_PORT}.`);
  return Number(text);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the app in a browser on this machine, and check at once if models are given')
    .argument('[models...]')
    .option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort, 0)
    .option('--no-open', 'print the address without opening a browser')
    .action(async (paths: string[], flags) => {
      const { serve } = await import('../service/serve.ts');
      await serve({ ...EMPTY_SETUP, sources: paths.map((path) => ({ path: resolve(path) })) }, flags);
    });
}
