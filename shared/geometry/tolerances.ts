// Every tolerance of the geometry and the check. A figure from a standard is input, and never stands here.

/** Exporters round directions to a few digits; a transform this close to a similarity is one. */
export const DISTORTION_FRACTION = 1e-4;

/** How far a vertex may lie off the solid fitted to it, as a share of the radius or thinnest side: conduits may be 2 mm across. */
export const FIT_FRACTION = 0.01;
/** The same at most: above the rounding of exporters, and half of the least overlap that counts. */
export const FIT_MAX_M = 0.0005;
/** A polygon whose sides stand further than this inside its circle was meant as a polygon, unless it has many. */
export const FIT_SAG_M = 0.04;
