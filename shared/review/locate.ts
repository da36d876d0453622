import type { Finding, Side } from '../api/result.ts';
import { cached } from '../collections.ts';
import { boundsOf, boundsOfPoints } from '../geometry/bounds.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Part } from '../model/part.ts';
import type { Located } from './match-findings.ts';

export function locate(findings: readonly Finding[], parts: readonly Part[]): Located[] {
  const corners = new Map<number, Vec3[]>();
  const cornersOf = (index: number) => cached(corners, index, () => Object.values(boundsOf(parts[index].shapes)));
  const boxOf = (side: Side) => boundsOfPoints(side.parts.flatMap(cornersOf));
  return findings.map((finding) => ({ finding, boxes: [boxOf(finding.a), boxOf(finding.b)] }));
}
