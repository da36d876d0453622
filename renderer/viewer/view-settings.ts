import { create } from 'zustand';

export interface ViewSettings {
  /** `highlight` colours the selected finding's sides, and `ghost` also fades all else. With none, it fades structures. */
  readonly mode: 'highlight' | 'ghost';
  readonly markers: boolean;
  /** Cuts the site down to a box about the selected finding. */
  readonly sectionBox: boolean;
  /** From 0 to 1. */
  readonly groundOpacity: number;
  /** With no finding selected, walls and slabs are clear, so that the pipes inside can be seen. */
  readonly clearBuildings: boolean;
  readonly keepOutVolumes: boolean;
  readonly uncheckedRanges: boolean;
  /** The selected finding's link and the names of its sides. */
  readonly labels: boolean;
  /** Fades the whole site, a finding's sides too, for a tool that draws inside it. */
  readonly faded: boolean;
}

/** The view's own toolbar sets these; a menu or a key may too, with `useViewSettings.setState`. */
export const useViewSettings = create<ViewSettings>(() => ({
  mode: 'highlight',
  markers: true,
  sectionBox: false,
  groundOpacity: 0.25,
  clearBuildings: true,
  keepOutVolumes: true,
  uncheckedRanges: true,
  labels: true,
  faded: false,
}));
