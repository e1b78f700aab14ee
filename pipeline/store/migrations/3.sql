-- The `pipeline.model.identity.VERSION` of the run's digests, or 0 for those of earlier stores.
-- Digests of two versions differ even where nothing else does.
-- It takes the place of a column that is no longer used, which SQLite 3.31 cannot drop.
ALTER TABLE runs RENAME COLUMN files_hashed TO identity_version;
UPDATE runs SET identity_version = 0;

-- A built-in problem is the same in every release, so its old digest can be spelled out: its name,
-- and then its switches. `pipeline.runs.upgrade` gives it the present digest.
UPDATE problems SET digest = CASE digest
    WHEN '787a5eadc87ecf5ef81b5ac6f23aa20bd236b11e13b5f56e2eada8e6e955517a' THEN 'color_tubes'
    WHEN '5f99321e0dbb0a2c479e2dbc1485905d1f8da92ba70f701097fcd5b9d8bb4675' THEN 'corrupted_order'
    WHEN '8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9' THEN 'tanks'
    WHEN '0f06b1ae2afa3b932c8e093a5cda7e08e3ac87f100d60bbaf814af63e853b11c'
        THEN 'tanks allow_collisions'
    ELSE digest END;

-- A request's generators are always a list.
UPDATE runs SET request = json_set(request, '$.options.gen', json_array())
    WHERE json_type(request, '$.options.gen') = 'null';
UPDATE runs SET request =
    json_set(request, '$.options.gen', json_array(json_extract(request, '$.options.gen')))
    WHERE json_type(request, '$.options.gen') = 'text';

-- Only resuming read it, and these runs are not resumed.
UPDATE runs SET request = json_remove(request, '$.drafts');

-- Packed with Zstandard, or in earlier stores with zlib.
ALTER TABLE blobs RENAME COLUMN zlib TO packed;

DROP INDEX written_by_hash;

-- How triage ended, as a `pipeline.model.records.Standing`, and what each of its steps found.
ALTER TABLE results RENAME COLUMN inherited TO standing;
ALTER TABLE failures RENAME COLUMN inherited TO standing;
ALTER TABLE results ADD COLUMN triage TEXT NOT NULL DEFAULT '';
ALTER TABLE failures ADD COLUMN triage TEXT NOT NULL DEFAULT '';

-- Whether a failure's input may be illegal, as it is now and as it was found.
ALTER TABLE failures ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE failures ADD COLUMN original_guessed INTEGER NOT NULL DEFAULT 0;
UPDATE failures SET guessed = 1, original_guessed = 1 WHERE family = 'variant';

-- For a failure that no answer shows, the fields of pipeline.model.records.OtherRun.
ALTER TABLE failures ADD COLUMN other_solver TEXT NOT NULL DEFAULT '';
ALTER TABLE failures ADD COLUMN other_input_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE failures ADD COLUMN other_output_hash TEXT NOT NULL DEFAULT '';

-- What the hunts of one solver name on one problem have in common, whatever becomes of their runs.
CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity TEXT NOT NULL,  -- the problem's
    solver TEXT NOT NULL,
    problem TEXT NOT NULL,  -- its name,
    source TEXT NOT NULL,  -- the solver's digest
    last_solver INTEGER NOT NULL,  -- and its id, all as of the last hunt
    seconds REAL NOT NULL DEFAULT 0,  -- for which that source has been hunted
    entries INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    pruned_runs INTEGER NOT NULL DEFAULT 0,
    pruned_cases INTEGER NOT NULL DEFAULT 0,
    pruned_of_source INTEGER NOT NULL DEFAULT 0,  -- those of the cases that this source ran
    UNIQUE (identity, solver)
);

-- The best case of each niche of each feedback.
CREATE TABLE corpus (
    corpus INTEGER NOT NULL REFERENCES corpora (id) ON DELETE CASCADE,
    scale TEXT NOT NULL,  -- equal where niches and scores can be compared
    feedback TEXT NOT NULL,
    niche TEXT NOT NULL,
    score REAL NOT NULL,
    wall_s REAL NOT NULL,
    source TEXT NOT NULL,  -- the digest of the solver that passed the case,
    problem TEXT NOT NULL,  -- and the start of those of its problem
    recipes TEXT NOT NULL,
    family TEXT NOT NULL,
    size INTEGER,
    seed INTEGER,
    input_hash TEXT NOT NULL,  -- a case with a recipe may lack it
    command TEXT NOT NULL,  -- that follows the recipe, for one of the slowest cases
    UNIQUE (corpus, scale, feedback, niche)
);

-- Where a source of the hunt left off, as JSON.
CREATE TABLE progress (
    corpus INTEGER NOT NULL REFERENCES corpora (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (corpus, name, version)
);

-- The columns are the fields of pipeline.model.students.Explanation.
ALTER TABLE setbacks RENAME TO explanations;
ALTER TABLE explanations ADD COLUMN hint TEXT NOT NULL DEFAULT '';
ALTER TABLE explanations ADD COLUMN dialogue TEXT NOT NULL DEFAULT '';
ALTER TABLE explanations ADD COLUMN input_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE explanations ADD COLUMN answer_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE explanations ADD COLUMN arguments TEXT NOT NULL DEFAULT '';
ALTER TABLE explanations ADD COLUMN files TEXT NOT NULL DEFAULT '{}';

-- The groups that earn nothing unless every test passes, as a JSON list.
ALTER TABLE problems ADD COLUMN all_or_nothing TEXT NOT NULL DEFAULT '[]';

-- Its author's files that were not run, as a JSON list of lines.
ALTER TABLE solvers ADD COLUMN unused_files TEXT NOT NULL DEFAULT '[]';

-- Whether a solver gets a row in a gradebook. Earlier runs keep the gradebook that they had.
ALTER TABLE solvers ADD COLUMN marked INTEGER NOT NULL DEFAULT 0;
UPDATE solvers SET marked = 1 WHERE run IN (
    SELECT id FROM runs WHERE command = 'grade'
    AND coalesce(json_array_length(request, '$.params'), 0) = 0);

-- A note is a `pipeline.model.notices.Notice`. Those of earlier stores have no code.
ALTER TABLE notes RENAME COLUMN kind TO level;
ALTER TABLE notes ADD COLUMN code TEXT NOT NULL DEFAULT '';
UPDATE notes SET level = 'scope' WHERE level = 'coverage';
UPDATE notes SET level = 'warning', text = substr(text, length('warning: ') + 1)
    WHERE level = 'note' AND text GLOB 'warning: *';

-- Whether every solver ran in the sandbox.
ALTER TABLE runs ADD COLUMN confined INTEGER NOT NULL DEFAULT 1;
UPDATE runs SET confined = 0 WHERE machine GLOB '*"Isolation*unconfined*';

-- The columns after the first two are the fields of pipeline.model.records.Answer.
CREATE TABLE answers (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    problem TEXT NOT NULL,
    position INTEGER NOT NULL,
    input_hash TEXT NOT NULL,
    packed BLOB,
    miss TEXT NOT NULL,
    fault TEXT NOT NULL,
    stderr BLOB NOT NULL,
    refusal TEXT NOT NULL,
    PRIMARY KEY (run, problem, position)
);

-- Whether too little was checked for the solver to pass.
ALTER TABLE solvers ADD COLUMN unchecked INTEGER NOT NULL DEFAULT 0;

-- The best accepted figures of each case in pruned runs, by the digest of its problem.
CREATE TABLE pruned_best (
    digest TEXT NOT NULL,
    case_key TEXT NOT NULL,  -- the recipe, or else the input's hash
    max_score REAL,
    min_score REAL,
    min_moves INTEGER,
    ranked INTEGER NOT NULL,  -- whether a leaderboard had the case
    run_number INTEGER NOT NULL,  -- of the last run that had it
    PRIMARY KEY (digest, case_key)
) WITHOUT ROWID;

-- Whether a solver is a student's. Earlier stores show it by a student's name, a zip, or a graded
-- solver that was not named, and so was found in a folder.
ALTER TABLE solvers ADD COLUMN in_class INTEGER NOT NULL DEFAULT 0;
UPDATE solvers SET in_class = 1 WHERE student != '' OR EXISTS (
    SELECT 1 FROM runs WHERE runs.id = solvers.run AND (
        json_extract(request, '$.solvers') LIKE '%.zip"%'
        OR json_array_length(request, '$.show_inputs') > 0
        OR command = 'grade' AND json_array_length(request, '$.solvers') > 0
        AND solvers.name NOT IN (SELECT value FROM json_each(request, '$.solvers'))));

-- What the counted inputs of all runs have reached in one source, on one problem.
CREATE TABLE coverage (
    problem TEXT NOT NULL,  -- its identity
    source TEXT NOT NULL,  -- its digest
    inputs INTEGER NOT NULL,
    lines TEXT NOT NULL,  -- as JSON, each line that has code, with its real path and its text
    reached TEXT NOT NULL,
    PRIMARY KEY (problem, source)
);
