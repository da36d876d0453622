import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { corpusPath } from './processes.mjs';

/** The peer's round pipes are polygons, so near the figure either answer is fair. */
const MARGIN_M = 0.01;

// The writer joins its lines into one string, and a million pipes are more than a string can hold.
const WRITE_AS_BYTES = `import { IfcWriter } from '${pathToFileURL(corpusPath('tools', 'ifc-writer.mjs'))}';
const { text } = IfcWriter.prototype;
IfcWriter.prototype.text = function () {
  this.lines.join = () => '<lines>';
  const [head, tail] = text.call(this).split('<lines>\\n');
  const pieces = [Buffer.from(head)];
  for (let i = 0; i < this.lines.length; i += 1e5) pieces.push(Buffer.from(this.lines.slice(i, i + 1e5).join('\\n') + '\\n'));
  return Buffer.concat([...pieces, Buffer.from(tail)]);
};`;

/** The yard's file, made on first use and kept in PIPECLEAR_YARDS or the temporary folder. */
export function yardPath(pipes, style = 'extruded') {
  const folder = process.env.PIPECLEAR_YARDS ?? join(tmpdir(), 'pipeclear-yards');
  const path = join(folder, `yard-${pipes}-${style}.ifc`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    const options = [
      '--max-old-space-size=8192',
      '--import',
      `data:text/javascript,${encodeURIComponent(WRITE_AS_BYTES)}`,
    ];
    execFileSync(process.execPath, [
      ...options,
      corpusPath('tools', 'make-yard.mjs'),
      String(pipes),
      `${path}.part`,
      '1',
      style,
    ]);
    renameSync(`${path}.part`, path);
  }
  return path;
}

const keyOf = (a, b) => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** Holds the findings against the peer's pairs, both ways. The peer also lists each pipe's neighbours in its own line. */
export function comparePairs(path, clearanceM, findings, peerPairs) {
  const written = readFileSync(path, 'latin1').matchAll(/IFCPIPESEGMENT\('([^']+)',#\d+,'([^']+)'/g);
  const pipes = new Map([...written].map(([, id, service], order) => [id, { service, order }]));
  const areNeighbours = (a, b) => a && b && a.service === b.service && Math.abs(a.order - b.order) === 1;
  const pairsOf = ({ a, b }) => a.ids.flatMap((first) => b.ids.map((second) => keyOf(first, second)));

  const ours = new Set(findings.flatMap(pairsOf));
  const theirs = new Set(peerPairs.map(([a, b]) => keyOf(a, b)));
  const close = peerPairs.filter(
    ([a, b, gapM]) => gapM < clearanceM - MARGIN_M && !areNeighbours(pipes.get(a), pipes.get(b)),
  );
  const sure = findings.filter(({ actual }) => actual < clearanceM - MARGIN_M);
  return {
    close: close.length,
    missed: close.filter(([a, b]) => !ours.has(keyOf(a, b))),
    sure: sure.length,
    extra: sure.filter((finding) => !pairsOf(finding).some((pair) => theirs.has(pair))),
  };
}
