import type { Vec3 } from '../geometry/vector.ts';

/** Within this angle of a track, kerb, trench or wall, a line runs along it. */
export const ALONG_RAD = Math.PI / 6;

/** Rails this near are one track: standard gauge is 1.435 m and the broadest 1.676 m, and the next track's are 2.5 m off. */
export const TRACK_SPAN_M = 1.85;

/** Steeper than 60°. The legs of a 45° dip are not. */
export const isRiser = (axis: Vec3): boolean => Math.abs(axis[2]) > Math.sin(Math.PI / 3);

export const isTrackCategory = (id: string | null): boolean => id === 'railway' || id === 'tram';
/** Like a track, these have a direction, and a line either crosses them or lies along them. */
export const isKerbOrChannel = (id: string | null): boolean => id === 'kerb' || id === 'channel' || id === 'trench';
