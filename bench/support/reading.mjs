// Times the reading of a file beside that of the same pipes as IFC. Each run is a new process, as a user's is.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { readModels } from '../../main/readers/read-models.ts';
import { scratchFolder, withOwnPeak } from './processes.mjs';

const RUNS = 9;
const READ_FLAG = '--read';

export const readElements = async (path) => (await readModels([{ path }], { cache: false }))[0].elements;

/** Calls `compare` with a scratch folder, unless this process was started to time one reading. */
export async function runReadingBenchmark(compare, usualCount = 100_000) {
  const [first = usualCount, path] = process.argv.slice(2);
  if (first === READ_FLAG) return timeHere(path);
  return compare(Number(first), scratchFolder());
}

async function timeHere(path) {
  const started = performance.now();
  const elements = await readElements(path);
  const seconds = (performance.now() - started) / 1000;
  const pipes = elements.filter(({ shapes: [shape], centreLine }) => (shape ? shape.type === 'cylinder' : centreLine));
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const processorSeconds = (userCPUTime + systemCPUTime) / 1e6;
  console.log(JSON.stringify({ pipeCount: pipes.length, seconds, processorSeconds, peakMb: maxRSS / 1024 }));
}

export const timeAfresh = (path) =>
  JSON.parse(execFileSync(...withOwnPeak(process.execPath, [process.argv[1], READ_FLAG, path])));

function summary(runs, path) {
  const { seconds, peakMb } = runs.toSorted((a, b) => a.seconds - b.seconds)[RUNS >> 1];
  const fileMb = statSync(path).size / 1e6;
  return { seconds, text: `${seconds.toFixed(2)} s and ${peakMb.toFixed(0)} MB for a file of ${fileMb.toFixed(0)} MB` };
}

/** The two files take turns, since a machine's speed drifts. The middle run of each counts. */
export function compareWithIfc(title, path, ifcPath) {
  const turns = Array.from({ length: RUNS }, () => [timeAfresh(path), timeAfresh(ifcPath)]);
  const [read, expected] = turns[0].map(({ pipeCount }) => pipeCount);
  if (read !== expected) throw new Error(`${title}: ${read} pipes were read, and ${expected} from IFC.`);
  const [own, ifc] = [path, ifcPath].map((file, side) =>
    summary(
      turns.map((turn) => turn[side]),
      file,
    ),
  );
  const share = own.seconds / ifc.seconds;
  console.log(
    `  ${read} ${title}: ${share.toFixed(2)} of IFC's time (target at most 1: ${share <= 1 ? 'met' : 'MISSED'})`,
  );
  console.log(`    ${own.text}; IFC, ${ifc.text}`);
}
