import { accessSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../shared/input-error.ts';
import { type Database, explainDatabaseError, hasTables, markAs, openDatabase, type StoredFormat } from './sqlite.ts';

const FORMAT: StoredFormat = {
  // "PCLP"
  applicationId: 0x50434c50,
  version: 1,
  isOtherKind: { en: 'this is not a PipeClear project', zh: '这不是 PipeClear 项目文件' },
  isNewer: (version) => ({
    en: `a newer PipeClear saved this project (format ${version}); upgrade PipeClear to open it`,
    zh: `该项目由更新版本的 PipeClear 保存（格式 ${version}），请升级后再打开`,
  }),
};

const SCHEMA = `
  -- One row: the models, with paths relative to this file, the mappings and the choice of rules.
  CREATE TABLE setup (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL) STRICT;

  -- The rule set of each setting, kept once for all the runs that used it.
  CREATE TABLE rules (hash TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

  CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    date TEXT NOT NULL,
    models_json TEXT NOT NULL,
    options_json TEXT NOT NULL,
    rules_hash TEXT NOT NULL REFERENCES rules,
    -- Set until the command that made the run has written its reports.
    is_reporting INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- A finding through all its runs, as it was last seen, with the box about each side.
  CREATE TABLE problem (id INTEGER PRIMARY KEY, seen_run INTEGER NOT NULL REFERENCES run, json TEXT NOT NULL) STRICT;

  -- What a run made of a problem.
  CREATE TABLE sighting (
    run INTEGER NOT NULL REFERENCES run,
    problem INTEGER NOT NULL REFERENCES problem,
    state TEXT NOT NULL CHECK (state IN ('new', 'active', 'resolved', 'notRechecked')),
    finding_id TEXT NOT NULL,
    group_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    actual REAL,
    required REAL,
    PRIMARY KEY (run, problem)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX sighting_by_finding ON sighting (finding_id, run);

  -- Nothing is ever deleted from these two.
  CREATE TABLE action (
    id INTEGER PRIMARY KEY,
    verb TEXT NOT NULL,
    name TEXT NOT NULL,
    date TEXT NOT NULL,
    undone_date TEXT
  ) STRICT;
  CREATE TABLE decision (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES action,
    problem INTEGER NOT NULL REFERENCES problem,
    run INTEGER NOT NULL REFERENCES run,
    name TEXT NOT NULL,
    date TEXT NOT NULL,
    status TEXT CHECK (status IN ('approved', 'active', 'resolved')),
    note TEXT,
    trade TEXT,
    kind TEXT NOT NULL,
    actual REAL,
    required REAL
  ) STRICT;
`;

/**
 * Runs `use` as one transaction, so that a kill or a full disk leaves the project as it was. The file is open only
 * meanwhile, and has no write-ahead log: it is whole whenever it is copied, and works on a network share.
 */
export function withProject<Result>(
  path: string,
  access: 'read' | 'write' | 'create',
  use: (database: Database) => Result,
): Result {
  let opened: Database | undefined;
  try {
    accessSync(access === 'create' ? dirname(resolve(path)) : path);
    const database = openDatabase(resolve(path));
    opened = database;
    const transaction = database.transaction(() => {
      if (!hasTables(database, FORMAT, path)) {
        if (access !== 'create') throw new InputError(path, { en: 'the project is empty', zh: '项目为空' });
        database.exec(SCHEMA);
        markAs(database, FORMAT);
      }
      return use(database);
    });
    // A writer takes the lock first. Two that both read and then wrote would deadlock, and one would fail at once.
    return access === 'read' ? transaction() : transaction.immediate();
  } catch (error) {
    throw explainDatabaseError(path, error);
  } finally {
    opened?.close();
  }
}

/** Only a damaged file holds anything else. */
export function parseStored<Value>(database: Database, json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new InputError(database.name, { en: 'the project is damaged', zh: '项目文件已损坏' });
  }
}
