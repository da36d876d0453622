import { Group, SegmentedControl, Slider, Stack, Text } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
import { Vector3 } from 'three';
import { leastBy } from '../../shared/collections.ts';
import { transformPoint } from '../../shared/geometry/affine.ts';
import type { Grid } from '../../shared/voxel/grid.ts';
import { useText } from '../language.ts';
import type { StageHandle } from '../viewer/stage-handle.ts';
import classes from './probe.module.css';
import { paintSlice, sliceAxes } from './slice-picture.ts';
import { VoxelDrawing } from './voxel-drawing.ts';

interface Props {
  readonly stage: StageHandle | null;
  readonly grid: Grid;
  /** One for each region. */
  readonly colours: readonly string[];
}

/** The picture's height, unless the panel is too narrow for that. */
const PICTURE_PIXELS = 200;

function axisFacing({ camera }: StageHandle, { placement, size }: Grid): number {
  const sight = camera.getWorldDirection(new Vector3());
  // By the area that its slice shows, so that a flat site is cut in plan.
  return leastBy([0, 1, 2], (axis) => -Math.abs(sight.dot(new Vector3().fromArray(placement, 3 * axis))) / size[axis]);
}

/** The slice, as a picture in the panel and as a cut through the cells in the 3D view. */
export function VoxelSlice({ stage, grid, colours }: Props) {
  const t = useText();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [axis, setAxis] = useState(() => (stage ? axisFacing(stage, grid) : 2));
  const [share, setShare] = useState(0.5);
  const [drawing, setDrawing] = useState<VoxelDrawing | null>(null);
  const levels = grid.size[axis];
  const [width, height] = sliceAxes(axis).map((along) => grid.size[along]);
  const level = Math.floor(share * levels);
  const [i, j, k] = grid.size.map((cells, along) => (along === axis ? level + 0.5 : cells / 2));

  useEffect(() => {
    if (!stage || !canvas.current) return;
    const created = new VoxelDrawing(stage, grid, axis, colours, canvas.current);
    setDrawing(created);
    return () => created.dispose();
  }, [stage, grid, axis, colours]);

  useEffect(() => {
    if (canvas.current) paintSlice(canvas.current, grid, axis, level, colours);
    drawing?.cutAt(level);
    // Once the user has orbited to the other side, the other half is kept.
    const cutAgain = () => drawing?.cutAt(level);
    stage?.canvas.addEventListener('pointerup', cutAgain);
    return () => stage?.canvas.removeEventListener('pointerup', cutAgain);
  }, [stage, drawing, grid, axis, level, colours]);

  return (
    <Stack gap={8}>
      <Group gap={12} wrap="nowrap">
        <SegmentedControl
          flex="none"
          value={String(axis)}
          data={['X', 'Y', 'Z'].map((label, value) => ({ label, value: String(value) }))}
          onChange={(value) => setAxis(Number(value))}
        />
        <Slider
          flex={1}
          size="sm"
          label={null}
          thumbLabel={t({ en: 'Slice', zh: '剖切位置' })}
          min={0}
          max={levels - 1}
          value={level}
          onChange={(value) => setShare((value + 0.5) / levels)}
        />
      </Group>
      <canvas
        ref={canvas}
        className={classes.slice}
        style={{ width: (PICTURE_PIXELS * width) / height }}
        data-testid="voxel-slice"
      />
      <Text size="xs" c="dimmed">
        {t({ en: `Level ${level + 1} of ${levels}, centred at `, zh: `第 ${level + 1} / ${levels} 层，中心位于 ` })}
        {transformPoint(grid.placement, [i, j, k])
          .map((value) => value.toFixed(2))
          .join(', ')}
        {t({ en: '. Shell cells are darker.', zh: '。深色为表层体素。' })}
      </Text>
    </Stack>
  );
}
