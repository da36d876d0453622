import { cached } from '../../shared/collections.ts';
import type { Element } from '../../shared/model/element.ts';

/** Pipes that meet at a node without a body are all connected to one another, up to this many. */
const MAX_PIPES_AT_A_NODE = 16;

/** Elements that a file describes as nodes and the pipes between them. A node is any object that stands for it. */
export class Network {
  readonly elements: Element[] = [];
  private readonly bodyAt = new Map<object, number>();
  private readonly pipesAt = new Map<object, number[]>();

  addAt(node: object, body: Element): void {
    this.bodyAt.set(node, this.elements.push(body) - 1);
  }

  addBetween(nodes: readonly (object | undefined)[], pipe: Element): void {
    const index = this.elements.push(pipe) - 1;
    for (const node of new Set(nodes)) {
      if (node) cached(this.pipesAt, node, () => []).push(index);
    }
  }

  connections(): [number, number][] {
    return [...this.pipesAt].flatMap(([node, pipes]) => {
      const body = this.bodyAt.get(node);
      const hasBody = body !== undefined && this.elements[body].shapes.length > 0;
      return pipes.flatMap((pipe, i) => {
        const others = hasBody ? [body] : pipes.slice(0, Math.min(i, MAX_PIPES_AT_A_NODE));
        return others.map((other): [number, number] => [other, pipe]);
      });
    });
  }
}
