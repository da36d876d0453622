import { Argument, type Command, Option } from 'commander';

const work = () => import('./run-review.ts');

const signed = (command: Command): Command =>
  command
    .option('--name <name>', 'who decides; the name of your account unless given')
    .addOption(new Option('--lang <language>', 'the language of messages').choices(['en', 'zh']).default('en'));

export function addReviewCommands(program: Command): void {
  signed(
    program
      .command('status')
      .description('approve a finding of a project, reopen it, or resolve one that was not rechecked')
      .argument('<project>')
      .argument('<finding>', 'its id, from any run')
      .addArgument(new Argument('<status>').choices(['approved', 'active', 'resolved']))
      .option('--note <text>', 'the reason')
      .option('--trade <trade>', 'assign it to a trade')
      .option('--group', 'decide on every finding of its group'),
  ).action(async (path, id, status, flags) => (await work()).setStatus(path, id, status, flags));

  signed(
    program
      .command('import-decisions')
      .description('take the statuses, notes and trades of an Excel report or a BCF file into a project')
      .argument('<project>')
      .argument('<file>'),
  ).action(async (path, file, flags) => (await work()).importFile(path, file, flags));

  signed(
    program.command('undo').description('take back your latest decision or import in a project').argument('<project>'),
  ).action(async (path, flags) => (await work()).undoLatest(path, flags));
}
