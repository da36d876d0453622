import { stat } from 'node:fs/promises';
import type { Side } from '../../shared/api/result.ts';
import type { Imported } from '../../shared/api/review.ts';
import { InputError } from '../../shared/input-error.ts';
import { standingOf } from '../../shared/review/standing.ts';
import { changesOfTopic } from '../../shared/review/topic-change.ts';
import { parseTrade } from '../../shared/review/trades.ts';
import type { BcfTopic } from '../reports/bcf/read-bcf.ts';
import type { WorkbookDecision } from '../reports/xlsx/read-decisions.ts';
import {
  type DecisionOn,
  groupOfSighting,
  readDecisions,
  type Sighting,
  sightingFinder,
  writeAction,
} from './project-decisions.ts';
import { withProject } from './project-file.ts';
import { readProblems, readRuns } from './project-runs.ts';
import type { Database } from './sqlite.ts';

interface Taken {
  readonly decisions: DecisionOn[];
  readonly unmatched: string[];
}

/** Takes all of a file's decisions or none, as one action of `importer` that can be undone. */
export async function importDecisions(projectPath: string, path: string, importer: string): Promise<Imported> {
  const take = await readerOf(path, importer);
  return withProject(projectPath, 'write', (database) => {
    const { decisions, unmatched } = take(database);
    writeAction(database, 'import', importer, decisions);
    return { changed: new Set(decisions.map(({ problem }) => problem)).size, unmatched };
  });
}

async function readerOf(path: string, importer: string): Promise<(database: Database) => Taken> {
  if (/\.bcf(zip)?$/i.test(path)) {
    const topics = await (await import('../reports/bcf/read-bcf.ts')).readBcf(path);
    return (database) => takeTopics(database, topics, importer);
  }
  if (/\.(xls[xm]?|csv)$/i.test(path)) {
    const rows = await (await import('../reports/xlsx/read-decisions.ts')).readDecisionsFromWorkbook(path);
    const saved = (await stat(path)).mtime.toISOString();
    return (database) => takeRows(database, rows, importer, saved);
  }
  throw new InputError(path, {
    en: 'decisions are read from an Excel report (.xlsx) or a BCF file (.bcf, .bcfzip)',
    zh: '只能从 Excel 报告（.xlsx）或 BCF 文件（.bcf、.bcfzip）导入处理意见',
  });
}

function takeRows(database: Database, rows: readonly WorkbookDecision[], importer: string, date: string): Taken {
  const find = sightingFinder(database);
  const earlier = readDecisions(database);
  const taken: Taken = { decisions: [], unmatched: [] };
  for (const { id, actual, required, status, note, name, trade: typedTrade } of rows) {
    const sighting = find(id);
    if (!sighting) {
      taken.unmatched.push(id);
      continue;
    }
    const { problem, run, kind } = sighting;
    const decisions = earlier.get(problem) ?? [];
    const [seen, trade] = [{ kind, actual, required }, typedTrade && parseTrade(typedTrade)];
    const now = standingOf(seen, false, decisions);
    const isSame =
      (status ?? now.status) === now.status &&
      (note ?? now.note) === now.note &&
      (trade ?? now.trade ?? '') === (now.trade ?? '');
    // The same file a second time must not overturn what was decided since.
    if (isSame || decisions.some((decision) => decision.date === date)) continue;
    taken.decisions.push({ problem, run, seen, status, note, trade, name: name || importer, date });
  }
  return taken;
}

function takeTopics(database: Database, topics: readonly BcfTopic[], importer: string): Taken {
  const sightingsOf = topicMatcher(database);
  const earlier = readDecisions(database);
  const taken: Taken = { decisions: [], unmatched: [] };
  for (const topic of topics) {
    const sightings = sightingsOf(topic);
    if (sightings.length === 0) taken.unmatched.push(topic.title || topic.guid);
    const subjects = sightings.map((seen) => ({ seen, decisions: earlier.get(seen.problem) ?? [] }));
    // A tool that keeps no record of who changed a topic leaves PipeClear as its author.
    const isUntouched = topic.findingId !== null && topic.date === topic.created;
    const last = isUntouched
      ? topic.comments.findLast(({ date }) => Date.parse(date) > Date.parse(topic.created))
      : topic;
    const signature = {
      name: last?.author || importer,
      date: new Date(Date.parse(last?.date ?? '') || Date.now()).toISOString(),
    };
    for (const [i, change] of changesOfTopic(topic, subjects).entries()) {
      const seen = sightings[i];
      if (change) taken.decisions.push({ ...change, ...signature, problem: seen.problem, run: seen.run, seen });
    }
  }
  return taken;
}

/** PipeClear's own topic stands for a group. Another program's must select an element of each side of a finding. */
function topicMatcher(database: Database): (topic: BcfTopic) => Sighting[] {
  const find = sightingFinder(database);
  const runs = readRuns(database);
  const problems = readProblems(database);
  const findings = problems.map(({ finding }) => finding);
  const openings = new Set(problems.filter(({ finding }) => finding.tags.includes('penetration')).map(({ id }) => id));
  return ({ findingId, ids, created }) => {
    // An approval holds for the gap that its author could see, in the last run before the topic was made.
    const run = runs.findLast(({ date }) => Date.parse(date) <= Date.parse(created))?.id;
    const asSeen = (id: string) => find(id, run) ?? find(id) ?? [];
    const own = [findingId === null ? [] : asSeen(findingId)].flat();
    // Each opening is a topic of its own.
    if (own.length > 0) return openings.has(own[0].problem) ? own : groupOfSighting(database, own[0]);
    const selected = new Set(ids);
    const isSelected = (side: Side) =>
      side.ids.some((id) => selected.has(id)) || side.authoringIds.some((id) => selected.has(id));
    return findings.filter(({ a, b }) => isSelected(a) && isSelected(b)).flatMap(({ id }) => asSeen(id));
  };
}
