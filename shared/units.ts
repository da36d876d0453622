export const INCH_M = 0.0254;
export const FOOT_M = 0.3048;
export const US_SURVEY_FOOT_M = 1200 / 3937;
