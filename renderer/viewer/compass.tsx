import { useText } from '../language.ts';
import { axesOf } from './camera/pose.ts';
import { useFrames } from './link-overlay.tsx';
import type { Stage } from './stage.ts';
import classes from './viewer.module.css';

const LONGEST_SCALE_PIXELS = 120;

/** Where north lies and, in a parallel view, a scale bar. */
export function Compass({ stage }: { stage: Stage }) {
  useFrames(stage);
  const t = useText();
  const { rig } = stage;
  const { right } = axesOf(rig.pose);
  const [x, y] = [right.y, -right.x];
  const pixelM = rig.pixelSizeAt(rig.pose.distanceM);
  const decadeM = 10 ** Math.floor(Math.log10(LONGEST_SCALE_PIXELS * pixelM));
  const barM = decadeM * ([5, 2].find((step) => step * decadeM <= LONGEST_SCALE_PIXELS * pixelM) ?? 1);
  return (
    <div className={classes.compass}>
      <svg viewBox="-26 -26 52 52" role="img" aria-label={t({ en: 'North arrow', zh: '指北针' })}>
        <path d="M0-11 5 9 0 5-5 9z" transform={`rotate(${(Math.atan2(x, -y) * 180) / Math.PI})`} />
        <text x={19 * x} y={19 * y}>
          {t({ en: 'N', zh: '北' })}
        </text>
      </svg>
      {rig.isParallel && (
        <div className={classes.scale} style={{ width: barM / pixelM }}>
          {Number(barM.toPrecision(1))} m
        </div>
      )}
    </div>
  );
}
