-- Runs of release d07f0aa that SIGINT stopped, as SQLite dumps them.
-- @FOLDER@ stands for the folder of folder.toml.
BEGIN TRANSACTION;
CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES('90fdd0e93c740e0db91e8284',X'78016D924D8FD3301086EFF915239FEC6E1AED8A85C34A708203125C405C4842E5B693AEA93F22DBD96D15F5BF33E380A05A22C5B13DE3F77D669C59A0CFF12C1E40241B9E37BB60ADD9636AC6B3A8410CC662A260DBFE2F7C7FFFA6EF39CBEA43C92A8B109DCE74E68E2256FBC3A40F48CB596C2763F72C26E6F19C1F83BFB0C5FA6319BF96D1F1389E09C38D64CDAB398529EE305D04AB7BED588C725880E361CA9B306C1CBAB0D4F1A3EDBAE7A65F7D2E3B1F620CB1EBB6CDAAEB12BDDFF94C9CFC0B8EB934627149DA8DE4CE3ED1F82C97779CB2540A6EE04EB1489A86C19C96F688DFFDA2CFABC299CE3EEBD335E913C66408FA4507D67F22FDE55219378698211B8755C563932CE2286F9BDBD7AAF2F016FEA5A9B2F6C7449B6D9E08593A3D326D4D4905B749A3358CAD60081136B40F912E05A5577DE5C21396C37DC5517D32A906B9D5BB63CDE9F951713EFAC961D419652BC5372EFDBD5094273EF1FC8B50BD7AA8801E123EE29E60129DC5BD940CD7B22A5D1D896C312E18CBBC068E5F3B94726AEAB02A8A4C7508DA929B351EFFAA5C612DBE7C6AE16096A5B41B6ACC20E6C5EF0273290ACC5044E11DB028A04D085C345D3EAC406F93644F5897B0AA967F40745E343F83F1B24D394A8B5E160F45AD5895594FD0BF008F740B88');
INSERT INTO "blobs" VALUES('183649dae22b9fa855500e80',X'780133E73254300162432036E63252300262432E6330DF880B0041400421');
INSERT INTO "blobs" VALUES('31d978cd4938b617e8018afb',X'78013336E4325270E132866273200DC32640360C9B02D9C8D80CC847C6A60A41403E049B0069103647C2C640360C1B02D9300C0022E914E4');
INSERT INTO "blobs" VALUES('e3b0c44298fc1c149afbf4c8',X'7801030000000001');
INSERT INTO "blobs" VALUES('e13f2232e85bd4a95c60f006',X'78016551B96EC3300CDDFD158226394D8C04453B04E8D8A143A76EB55D4349E554812EE8686218FEF792728A1E1944818FE4E323395261A21FE896D0A0ECA90B49576EA04B427BA94400BCAEFF4536F7F76D8B098A1F724276ACD73C42FA06228A9B43E20701EE487749AA77E4A1A31BE2873513B2AF9EB27DC956A37543B7B7DA4157F4C66093DF8B305164375C2319E42001C66D8A9DED3B2DB49DD5BFD54D73AADAC573461EBDB7BE6976D5A26902BC57ACF1C95CE918F3F87397C0B583EED8C74B13D9FC5C8AAC2CC90DD994481252DFCBF3BC197A59157CB75967184CE4E7BF4A3F850F12445F6D60F51D69A7A990DA591F49945A1405DA2A28211C5B57EBBBB230E481FC565398A477C00BB0922132CD1DAA5D4252965B05A724CA2E8B7914CDCF0C4ECB2E75B5DC1EDB92F4D6130935C4C3C104333372FC41248EBD24264F0F645F83DEAF7E');
INSERT INTO "blobs" VALUES('f4b2c45361fd3972aae5542f',X'780165513D6FDB3010DDF92B584EA22B0B71832E063276E8D0295B24D560AC9343985F20A9C48AE0FFDE3B2A2DDA9A004F22DFBB778F778B0097E32CF65C24E3DF0EA70830CC4D9845CDC5A80D2484DAF616BCFFB2EB7BE218752A9C72F0D1AA8C193B448C72A7499D008F8B789EB419484A2C61CE2FDE5DA9C0F67B898F255A8A613E1CBD0D58984E4BF2533C42BA0A5277CA9218724880703FE5831F0F16AC5FDFF0B3EDBAB7A6DFFC2837DF62F4B1EB9E9B4DD725DC4F94132777E363294D58AB24650356A73A51BB5CAD3B4CB992927FE63B4922691A477D599B233EBA859FFBE233CD2EABCBBF4E5F21268DA66F3AB0FD8DF4D72BD336F89879D61618A3D8240310AABBE6EEAB648E3FF0BFDDB094D5F18C9746A75C5915C86B8D9462B649C168322DD9687448C86B7B36FAC8937E0764F1880382CAD534ADED4EEE19C73540C82FC82DDA8D76035C2A4A286F2F0C3D7E903E210B91358F7249FC4CCA45A4FE0F2546516DF7E71E2B44A0A7C350FDB994459F78B48AEB4685006EA8CE92ADE330E0AA82C89A6FCA0FD681F0203A2724FB059300DC75');
CREATE TABLE efforts (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    cases INTEGER NOT NULL,
    seconds REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (solver, strategy)
);
INSERT INTO "efforts" VALUES(4,'random draws',2,5.35922465999931318947e-01,'size 7..9');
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
INSERT INTO "failures" VALUES(1,'WA/illegal_move/collision','af51c222','longest_answer/0','longest_answer',571202248,3,7,'183649dae22b9fa855500e80','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',7,'183649dae22b9fa855500e80','','31d978cd4938b617e8018afb','e3b0c44298fc1c149afbf4c8',2,1,31,31,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[2, 7, 3, 1, 0, 0, 0], [5, 4, 0, 0, 0, 0, 0], [6, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','',1,0,0);
CREATE TABLE labels (
    label TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "labels" VALUES('grade','20261225-125938-a1ca');
INSERT INTO "labels" VALUES('suite','20261225-125941-1473');
INSERT INTO "labels" VALUES('hunt','20261225-125945-597b');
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
INSERT INTO "problems" VALUES('20261225-125938-a1ca','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','d2cc6b3160c4624ef2b7ea0e','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125941-1473','subarray','subarray','@FOLDER@/subarray','38089b7c379603c967db55c0b3fcc7f32030c89ea4df3824e5b28ee88daf3ae1','520f576e89740a8e7c46c651','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125941-1473','pancakes','pancakes','@FOLDER@/pancakes.py','7728dabf3050d5466beffa162cef92d7328362866b608f06d07039b8b9b53430','621d9d179b6bdfda5cfbc413','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125945-597b','subarray','./subarray','@FOLDER@/subarray','38089b7c379603c967db55c0b3fcc7f32030c89ea4df3824e5b28ee88daf3ae1','c2c8de2827a70ccf72e8ebe9','{}',NULL,NULL,NULL);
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
INSERT INTO "results" VALUES(1,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,1.63239999999999982338e-02,1.04508667999994031561e-01,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(1,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,1.55459999999999990555e-02,1.30591956999978719977e-01,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(1,'one_line/0','one_line',8,179750536,'','',0,5,'AC','','','',28,28,28,NULL,1.46959999999999989944e-02,7.89726940000150534615e-02,8.80859375,0,'','vm');
INSERT INTO "results" VALUES(1,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.014926,8.89103080000381851277e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(1,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.015299,9.34566329999597655842e-02,8.81640625,0,'','vm');
INSERT INTO "results" VALUES(2,'gen/0','gen',4,145694092,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.77389999999999978252e-02,1.15409938999960104411e-01,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(2,'gen/1','gen',6,376918726,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,1.43969999999999983403e-02,0.0784356080000066,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(2,'gen/2','gen',9,28441470,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.017737,9.10425470000291170435e-02,8.69140625,0,'','vm');
INSERT INTO "results" VALUES(2,'gen/3','gen',8,444610645,'','',0,3,'AC','','','',NULL,NULL,NULL,NULL,0.017787,8.7179031999994549551e-02,8.734375,0,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-0','gen',9,224675469,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.020536,1.2087655999999924461e-01,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-1','gen',7,803686522,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.001798,5.59515460000170605781e-02,7.6015625,1,'','vm');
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
INSERT INTO "runs" VALUES(1,'20261225-125938-a1ca','grade','grade tanks','{"command": "grade", "command_line": "hardcase grade tanks slow_collides.py --cases 12 --size 5..8 --label grade --json", "folder": "@FOLDER@", "problems": ["tanks"], "solvers": ["slow_collides.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 12, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 8}, "seed": 0, "hunt_seed": 2093579500, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:38+00:00',1.42024449600000934879e+00,1.16373946599998134843e+00,'interrupted',130);
INSERT INTO "runs" VALUES(2,'20261225-125941-1473','run','run slow','{"command": "run", "command_line": "hardcase run slow --shrink-time 0 --label suite --json", "folder": "@FOLDER@", "problems": ["subarray", "pancakes"], "solvers": ["slow_sum", "slow_flipper"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": true, "cases": 6, "exhaustive": false, "input": null, "families": [], "sizes": [2, 6], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "slow", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": null}, "seed": 0, "hunt_seed": 2025901823, "keep_going": true, "shrink_s": 0.0, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:41+00:00',2.24867897100000391219e+00,1.00673011199995698916e+00,'interrupted',130);
INSERT INTO "runs" VALUES(3,'20261225-125945-597b','stress','stress subarray','{"command": "stress", "command_line": "hardcase stress ./subarray slow_sum.py --time 2s --seed 1 --label hunt --json", "folder": "@FOLDER@", "problems": ["./subarray"], "solvers": ["slow_sum.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": null, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": 2.0}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": null}, "seed": 1, "hunt_seed": 1, "keep_going": false, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:45+00:00',1.48388403900003140734e+00,9.95187158000021554471e-01,'interrupted',130);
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
INSERT INTO "solvers" VALUES(1,'20261225-125938-a1ca','tanks','slow_collides.py','90fdd0e93c740e0db91e8284d5da6a529e6a96cf22ef913be71bf5426fc7d38b','90fdd0e93c740e0db91e8284','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','WA on 1 case','{}',0,'{"cases": 5, "AC": 4, "WA": 1, "core_cases": 4, "core_moves": 40, "core_cpu_s": 0.061492}');
INSERT INTO "solvers" VALUES(2,'20261225-125941-1473','subarray','slow_sum','e13f2232e85bd4a95c60f00665f9a1edff4c3e08ea1072351ec1bfb28176cc71','e13f2232e85bd4a95c60f006','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"cases": 4, "AC": 4, "core_cases": 4, "core_moves": null, "core_cpu_s": 0.06766}');
INSERT INTO "solvers" VALUES(3,'20261225-125941-1473','pancakes','slow_flipper','f4b2c45361fd3972aae5542fbf5ea37a13b773635b81d01644bb6edad68112e7','f4b2c45361fd3972aae5542f','python','','AC',0,1.0,3.0,256.0,64.0,'ran','','','{}',0,'{"cases": 0, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
INSERT INTO "solvers" VALUES(4,'20261225-125945-597b','subarray','slow_sum.py','e13f2232e85bd4a95c60f00665f9a1edff4c3e08ea1072351ec1bfb28176cc71','e13f2232e85bd4a95c60f006','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"cases": 2, "AC": 2, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
CREATE UNIQUE INDEX each_case_once ON results (solver, position);
CREATE INDEX failed ON results (solver, symptom) WHERE symptom != '';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',3);
INSERT INTO "sqlite_sequence" VALUES('solvers',4);
COMMIT;
PRAGMA application_id = 1751216740;
PRAGMA user_version = 1;
