import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../../shared/input-error.ts';
import { explainFileError } from '../files.ts';
import { packagePath } from '../paths.ts';
import { addCheckCommand } from './check/command.ts';
import { addExplainCommand } from './explain/command.ts';
import { addInspectCommand } from './inspect/command.ts';
import { setConsoleToUtf8 } from './output/console-code-page.ts';
import { addProbeCommand } from './probe/command.ts';
import { addReviewCommands } from './review/command.ts';
import { addRulesCommand } from './rules/command.ts';
import { addSectionCommand } from './section/command.ts';
import { addServeCommand } from './serve/command.ts';
import { addVoxelizeCommand } from './voxelize/command.ts';

const NOT_RUN_STATUS = 2;

const { version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const program = new Command('pipeclear').description(description).version(version).exitOverride();

// Each `command.ts` declares its options, and imports its work only when it runs.
addCheckCommand(program);
addExplainCommand(program);
addInspectCommand(program);
addSectionCommand(program);
addRulesCommand(program);
addReviewCommands(program);
addServeCommand(program);
addVoxelizeCommand(program);
addProbeCommand(program);

let hasFailed = false;

/** Left uncaught, an error would end with status 1, which a script takes for --fail-on. */
function fail(error: unknown): void {
  // A reader such as `head` may have had enough.
  if (hasFailed || (error as NodeJS.ErrnoException).code === 'EPIPE') return;
  hasFailed = true;
  const language = program.commands.some((command) => command.opts().lang === 'zh') ? 'zh' : 'en';
  const message =
    error instanceof InputError
      ? error.text[language]
      : `stopped by a fault in PipeClear: ${process.env.PIPECLEAR_DEBUG ? (error as Error).stack : error}`;
  process.stderr.write(`pipeclear: ${message}\n`);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(explainFileError('stdout', error));
});
// There is nowhere left to tell of it.
process.stderr.on('error', () => undefined);
process.on('exit', () => {
  if (hasFailed) process.exitCode = NOT_RUN_STATUS;
});

export async function run(): Promise<void> {
  try {
    await setConsoleToUtf8();
    // Under Electron's own Node, commander would otherwise count the arguments differently.
    await program.parseAsync(process.argv, { from: 'node' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : NOT_RUN_STATUS;
    else fail(error);
  }
}
