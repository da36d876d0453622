import type { Finding, Side } from '../api/result.ts';
import { cached } from '../collections.ts';
import { boundsOf, unionOf } from '../geometry/bounds.ts';
import type { Bounds } from '../geometry/shape.ts';
import type { Part } from '../model/part.ts';
import type { Located } from './match-findings.ts';

export function locate(findings: readonly Finding[], parts: readonly Part[]): Located[] {
  const boxes = new Map<number, Bounds>();
  const boxOf = (side: Side) => unionOf(side.parts.map((index) => cached(boxes, index, () => boundsOf(parts[index].shapes))));
  return findings.map((finding) => ({ finding, boxes: [boxOf(finding.a), boxOf(finding.b)] }));
}
