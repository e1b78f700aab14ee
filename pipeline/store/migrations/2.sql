-- The failures that the solver's version of the last run has too are kept apart from the others.
-- SQLite cannot change a key, so the table is made again.
CREATE TABLE failures_2 (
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
    inherited INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (solver, symptom, inherited)
);
INSERT INTO failures_2 SELECT *, known AND solver IN
    (SELECT s.id FROM solvers s JOIN runs r ON r.id = s.run WHERE r.status = 'finished') FROM failures;
DROP TABLE failures;
ALTER TABLE failures_2 RENAME TO failures;

-- How each solver did, and whether each failure is news. Empty until the run has been judged,
-- which a run of version 1 is when it is next reported.
ALTER TABLE solvers ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
ALTER TABLE failures ADD COLUMN label TEXT NOT NULL DEFAULT '';

-- Whether it never did something that was required of it, and its timeouts that are in doubt.
ALTER TABLE solvers ADD COLUMN unmet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE solvers ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
UPDATE solvers SET unconfirmed =
    (SELECT count(*) FROM results WHERE solver = id AND symptom != '' AND doubt = 'unconfirmed');

ALTER TABLE failures ADD COLUMN shrinking_timed_out INTEGER NOT NULL DEFAULT 0;
UPDATE failures SET shrinking_timed_out = shrinking LIKE '%ran out%';

-- The first token that differs from the answer, from 1.
ALTER TABLE failures ADD COLUMN token INTEGER;
UPDATE failures SET token = CAST(substr(message, 7) AS INTEGER)
    WHERE message GLOB 'token [0-9]*: expected *';

-- Equal in two runs if a recipe means the same input in both.
ALTER TABLE problems ADD COLUMN recipes TEXT NOT NULL DEFAULT '';
UPDATE problems SET recipes = CASE WHEN identity NOT LIKE '/%' AND run IN
    (SELECT id FROM runs WHERE json_extract(request, '$.options.gen') IS NULL)
    THEN identity ELSE digest END;

UPDATE runs SET request = json_set(request, '$.options.switches', json_array('allow_collisions'))
    WHERE json_extract(request, '$.options.allow_collisions');
UPDATE runs SET request = json_remove(request, '$.options.allow_collisions');

-- Which way the problem's scores are better: 'max', 'min', or empty if that is not known.
ALTER TABLE problems ADD COLUMN score TEXT NOT NULL DEFAULT '';

-- Whether the solver's version of the last run fails this very input in the same way.
ALTER TABLE results ADD COLUMN inherited INTEGER NOT NULL DEFAULT 0;
UPDATE results SET inherited = 1
    WHERE symptom != '' AND (solver, symptom) IN (SELECT solver, symptom FROM failures WHERE inherited);

-- The latest contents of each file that hardcase wrote. It replaces and removes no others.
CREATE TABLE written (
    path BLOB NOT NULL,  -- relative within the results folder, and otherwise absolute
    hash TEXT NOT NULL,
    UNIQUE (path, hash)
);
CREATE INDEX written_by_hash ON written (hash);
ALTER TABLE runs ADD COLUMN files_hashed INTEGER NOT NULL DEFAULT 1;
UPDATE runs SET files_hashed = 0;

-- The git commit that a solver came from, if any, and whether there were uncommitted changes.
ALTER TABLE solvers ADD COLUMN git_commit TEXT NOT NULL DEFAULT '';
ALTER TABLE solvers ADD COLUMN dirty INTEGER NOT NULL DEFAULT 0;

-- The small parts of the input that can be drawn.
ALTER TABLE failures ADD COLUMN figures TEXT;

-- For a known failure: the run in which it was new, when that started, and its id there.
ALTER TABLE failures ADD COLUMN since_run TEXT;
ALTER TABLE failures ADD COLUMN since TEXT;
ALTER TABLE failures ADD COLUMN since_id TEXT;
UPDATE failures SET (since_run, since, since_id) = (
    SELECT r.id, r.started, f.id FROM solvers own JOIN runs this ON this.id = own.run
    JOIN solvers s ON s.problem = own.problem AND s.name = own.name AND s.id < own.id
    JOIN runs r ON r.id = s.run AND r.title = this.title AND r.status != 'interrupted'
    JOIN failures f ON f.solver = s.id AND f.symptom = failures.symptom AND NOT f.known
    WHERE own.id = failures.solver ORDER BY s.id DESC LIMIT 1
) WHERE known;

-- The student, as the course site knows them.
ALTER TABLE solvers ADD COLUMN site TEXT NOT NULL DEFAULT '';
ALTER TABLE solvers ADD COLUMN student_id TEXT NOT NULL DEFAULT '';
ALTER TABLE solvers ADD COLUMN late INTEGER NOT NULL DEFAULT 0;

-- The columns are the fields of pipeline.model.students.Explanation.
CREATE TABLE setbacks (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    mistakes TEXT NOT NULL,
    excerpts TEXT NOT NULL,
    PRIMARY KEY (solver, position)
);

-- What the solver and the judge said to each other, in an interactive or multi-pass problem.
ALTER TABLE failures ADD COLUMN dialogue TEXT NOT NULL DEFAULT '';

-- The columns are the fields of pipeline.model.records.Details.
CREATE TABLE details (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    parameters TEXT NOT NULL,
    input_hash TEXT NOT NULL,
    output_hash TEXT NOT NULL,
    picture_hash TEXT NOT NULL,
    PRIMARY KEY (solver, position)
);

-- It was so far behind the others that it got no more cases.
ALTER TABLE solvers ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0;

-- Whether the score is a share of what the test is worth.
ALTER TABLE results ADD COLUMN score_is_share INTEGER NOT NULL DEFAULT 0;
