import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../../shared/input-error.ts';
import { packagePath } from '../paths.ts';
import { addCheckCommands } from './check.ts';
import { addProbeCommand } from './probe.ts';
import { addRulesCommand } from './rules.ts';
import { addServeCommand } from './serve.ts';
import { addReviewCommands } from './status.ts';
import { addVoxelizeCommand } from './voxelize.ts';

const BAD_INPUT_STATUS = 2;

const { version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const program = new Command('pipeclear').description(description).version(version).exitOverride();

// Each command's file declares its options, and imports its work only when it runs.
addCheckCommands(program);
addRulesCommand(program);
addReviewCommands(program);
addServeCommand(program);
addVoxelizeCommand(program);
addProbeCommand(program);

try {
  // Under Electron's own Node, commander would otherwise count the arguments differently.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT_STATUS;
  } else if (error instanceof InputError) {
    const language = program.commands.some((command) => command.opts().lang === 'zh') ? 'zh' : 'en';
    process.stderr.write(`pipeclear: ${error.text[language]}\n`);
    process.exitCode = BAD_INPUT_STATUS;
  } else {
    throw error;
  }
}
