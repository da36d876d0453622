// Every tolerance of the geometry and the check. A figure from a standard is input, and never stands here.

/** Exporters round directions to a few digits; a transform this close to a similarity is one. */
export const DISTORTION_FRACTION = 1e-4;
