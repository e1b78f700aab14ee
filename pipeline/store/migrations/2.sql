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
