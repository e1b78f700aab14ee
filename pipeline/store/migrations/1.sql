-- Each file takes a store to the version of its name, and never changes once it is released.
-- Text that holds a list or a table is JSON. A *_hash of bytes is a key of blobs.

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    command TEXT NOT NULL,
    title TEXT NOT NULL,
    request TEXT NOT NULL,
    thresholds TEXT NOT NULL,
    machine TEXT NOT NULL,
    started TEXT NOT NULL,
    elapsed_s REAL NOT NULL DEFAULT 0,
    budget_spent_s REAL NOT NULL DEFAULT 0,
    -- 'interrupted' from the start, so that it is right after any crash; 'finished'; or
    -- 'pruned', which leaves only the failures.
    status TEXT NOT NULL DEFAULT 'interrupted',
    exit_code INTEGER NOT NULL DEFAULT 130
);

CREATE TABLE labels (
    label TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE
);

CREATE TABLE notes (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- 'note' or 'error'
    text TEXT NOT NULL,
    UNIQUE (run, kind, text)
);

CREATE TABLE problems (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    argument TEXT NOT NULL,
    identity TEXT NOT NULL,
    digest TEXT NOT NULL,
    plan_digest TEXT NOT NULL,
    groups TEXT NOT NULL,
    derived_cpu_s REAL,
    slowest_accepted_s REAL,
    time_window TEXT,
    PRIMARY KEY (run, name)
);

CREATE TABLE solvers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    problem TEXT NOT NULL,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    source_hash TEXT NOT NULL,
    language TEXT NOT NULL,
    student TEXT NOT NULL,
    expected TEXT NOT NULL,
    should_fail INTEGER NOT NULL,
    cpu_limit_s REAL NOT NULL,
    wall_limit_s REAL NOT NULL,
    memory_limit_mib REAL NOT NULL,
    output_limit_mib REAL NOT NULL,
    state TEXT NOT NULL DEFAULT 'ran',
    detail TEXT NOT NULL DEFAULT '',
    complaint TEXT NOT NULL DEFAULT '',
    points TEXT NOT NULL DEFAULT '{}',
    left_out INTEGER NOT NULL DEFAULT 0,
    tally TEXT NOT NULL DEFAULT '{}',  -- totals, so that the history reads no results
    UNIQUE (run, problem, name)
);

-- The columns are the fields of pipeline.model.records.Record.
CREATE TABLE results (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    family TEXT NOT NULL,
    size INTEGER,
    seed INTEGER,
    input_hash TEXT NOT NULL,
    answer_hash TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    position INTEGER,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    symptom TEXT NOT NULL,
    message TEXT NOT NULL,
    moves INTEGER,
    bound INTEGER,
    lower_bound INTEGER,
    score REAL,
    cpu_s REAL,
    wall_s REAL,
    memory_mib REAL,
    warm INTEGER NOT NULL,
    doubt TEXT NOT NULL,
    host TEXT NOT NULL
);
CREATE UNIQUE INDEX each_case_once ON results (solver, position);
CREATE INDEX failed ON results (solver, symptom) WHERE symptom != '';

-- One row for all of a solver's failures with one symptom: the smallest, as found and as shrunk.
CREATE TABLE failures (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    symptom TEXT NOT NULL,
    id TEXT NOT NULL,
    case_name TEXT NOT NULL,
    family TEXT NOT NULL,
    seed INTEGER,
    position INTEGER,
    original_size INTEGER,
    original_hash TEXT NOT NULL,
    original_answer_hash TEXT NOT NULL,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    message TEXT NOT NULL,
    size INTEGER,
    input_hash TEXT NOT NULL,
    answer_hash TEXT NOT NULL,
    output_hash TEXT NOT NULL,
    stderr_hash TEXT NOT NULL,
    line INTEGER,
    move INTEGER,
    moves INTEGER,
    bound INTEGER,
    trace TEXT,
    hint TEXT NOT NULL,
    doubt TEXT NOT NULL,
    sanitizer TEXT NOT NULL DEFAULT '',
    shrinking TEXT NOT NULL DEFAULT '',
    count INTEGER NOT NULL DEFAULT 1,
    known INTEGER NOT NULL DEFAULT 0,
    expected INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (solver, symptom)
);

CREATE TABLE efforts (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    cases INTEGER NOT NULL,
    seconds REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (solver, strategy)
);

CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    zlib BLOB NOT NULL
);
