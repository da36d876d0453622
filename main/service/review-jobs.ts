import type { ReviewedResult } from '../../shared/api/review.ts';
import { withStandings } from '../../shared/review/standing.ts';
import { saveRun } from '../store/project-check.ts';
import { refusalOf } from './failure.ts';
import type { HeldSite } from './held-site.ts';

/** The findings, saved as a run of the project if one is open. A project that cannot be written does not hide them. */
export async function reviewedResult(held: HeldSite, projectPath: string | undefined): Promise<ReviewedResult> {
  const result = await held.result();
  if (!projectPath) return result;
  const check = { request: held.setup, standards: held.standards, site: await held.site(), result };
  try {
    const { review, warnings } = saveRun(projectPath, check, 'app');
    const findings = withStandings(result.findings, review.standings);
    return { ...result, findings, warnings: [...result.warnings, ...warnings], review };
  } catch (error) {
    return { ...result, saveFailure: refusalOf(error).reason };
  }
}
