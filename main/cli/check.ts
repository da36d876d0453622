import { type Command, Option } from 'commander';
import { addCheckOptions, addReadingOptions } from './check-flags.ts';

export function addCheckCommands(program: Command): void {
  const check = program
    .command('check')
    .description('find the clashes and short clearances of one site')
    .argument('[models...]', 'IFC, DGN, DXF, LandXML, mesh or table files')
    .option('--xlsx <file>', 'write an Excel report')
    .option('--html <file>', 'write a report for printing')
    .option('--bcf <file>', 'write BCF 2.1 topics')
    .option('--json <file>', 'write the findings as JSON; - for standard output')
    .option('--suggest', 'find the smallest move that clears each finding')
    .option('--project <file>', 'keep runs and decisions in this project, and compare with its last run')
    .option('--update-rules', "take this computer's figures in place of the project's copy")
    .addOption(new Option('--fail-on <kind>', 'end with status 1 if there are such findings').choices(['hard', 'any']))
    .option('--timings', 'print the seconds of each stage, and peak memory, on standard error');
  addCheckOptions(check).action(async (paths, flags) => (await import('./run-check.ts')).runCheck(paths, flags));

  const inspect = program
    .command('inspect')
    .description('show what was read, and what each layer is taken for')
    .argument('<models...>')
    .option('--json <file>', 'write every part as JSON; - for standard output');
  addReadingOptions(inspect).action(async (paths, flags) =>
    (await import('./run-inspect.ts')).runInspect(paths, flags),
  );
}
