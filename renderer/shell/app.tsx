import { Notifications } from '@mantine/notifications';
import { DropTarget } from '../files/drop-target.tsx';
import { FilePicker } from '../files/file-picker.tsx';
import { Header } from './header.tsx';
import { ProgressCard } from './progress-card.tsx';
import { Rail } from './rail.tsx';
import classes from './shell.module.css';
import { Workspace } from './workspace.tsx';

export function App() {
  return (
    <div className={classes.window}>
      <Header />
      <div className={classes.body}>
        <Rail />
        <Workspace />
        <ProgressCard />
      </div>
      <FilePicker />
      <DropTarget />
      <Notifications position="bottom-right" limit={4} styles={{ notification: { overflowWrap: 'anywhere' } }} />
    </div>
  );
}
