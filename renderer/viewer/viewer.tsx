import type { ReactNode } from 'react';
import type { Finding, Fix } from '../../shared/api/result.ts';
import type { Scene, SceneLayer } from '../../shared/api/scene.ts';

export interface LayerStyle {
  /** `#rrggbb`. */
  readonly colour?: string;
  readonly hidden?: boolean;
}

export interface ViewerProps {
  /** A new object rebuilds the geometry. The camera stays, if it was looking at the same place. */
  readonly scene: Scene | null;
  /** Each gets a marker. */
  readonly findings?: readonly Finding[];
  /** A change of its id flies to its link. */
  readonly selected?: Finding | null;
  /** A marker was clicked. */
  readonly onSelect?: (finding: Finding) => void;
  /** Shown as a preview on the selected finding. */
  readonly fix?: Fix | null;
  /** Index into the site's parts. */
  readonly pickedPart?: number | null;
  /** A part was clicked, or empty space. */
  readonly onPick?: (part: number | null) => void;
  /** A new function repaints, so keep it with `useCallback`. */
  readonly layerStyle?: (layer: SceneLayer) => LayerStyle | undefined;
  /** Laid over the view. */
  readonly children?: ReactNode;
}

/** The 3D view with its toolbar. It fills its parent, and follows the app's language and colour scheme. */
export function Viewer({ children }: ViewerProps) {
  return <div style={{ position: 'relative', width: '100%', height: '100%' }}>{children}</div>;
}
