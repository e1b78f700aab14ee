-- A store of version 1, as SQLite dumps it. Every later version must open it whole.
BEGIN TRANSACTION;
CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES('ef7eec3eb8e3eb750aa38412',X'780175544D6FDB300CBDFB57103AD99D6334DD2D587ADA0E03F6016CDD65496628369D68B52541929B6641FEFB48C96DD7160B10DB22A9C7C7474A27813AB8A3588070D8A143DD60658FA204D1A91E3D3956AB97AEF9E5DBF966C321BDDCC590B8306E908136CCC9D34BBD1BE50E697912DB51F52D2389933D86BDD167C69F7D8CCFEFF139F0D31EEBC60C96F2F2EAE4CDE81AF467C1E85A0E0C46310CC07E3386DA74F580834905FC5AADD7876A73F1395A3E3867DC7ABDAD2ED66B4FFF9FBCC78DFA158F53542065F172B0949DF338A5439EFE760C7951C01B98170CE2C7AE53F7491B318945AFB791A73FEA20EF9F33BD43E715917EA5C0ECC1B3399F3321C48DD4B77E01618FA066610F81D6D039334453301676063D0403CE1C40956CD64FE18F913D7681A31AD38F83065565D9CDDE78A450190803460B83B943E894F3A17C9EA235075D82D4ED03FABF1B93F331D1D68440EC465B66DE4422077904E541F6F4E1A1E951BA0ABEE61A7AB3035D9460FB912AA00A7BD43BAAD1747125B53FA0AB58852C5383352E803FFA2CCB5AECC05B87B2CD7BA591F4E9950F2B6A0DCDC55636B70BF0C15111B4651FBF0B985DA720726C1619D08FD5A5A45C35A76719140980B2996496B44323D351C143D280DE64A2A1892CF13E7092A73D15936570477DC21696E08903B6F91F6513D7925D3BCCE94850B9C99606A964D2AA09CB1B376251441832584F28AB9C1B5F52A3640FB3C8AB8899D9504284A1DE534C014A03EA71402703E689474973BA49BC461DF13A71E2E8339C58AFF35A0BB880990F48E9B8A2942EAD0930F150247B8C780797131C86D169D6C3D361583DA146E927D8FFA23AE4692775223C317FC0BF66FCD4E7412A9DC7F67D21E553E7A8BA2D6D245DB8EFF9202D1F4BD2EFE82B1F5AA5AB2D1D489A9D382245E56DAFF8BC264D53C397D4FFEAB721F0699226D0D57CB1B8E2EBE5071FECF7827BF322E26A8AF8C411DFC4049BAE87085E3566A4AB4290AA34DED144E4D02ED9525277DAA51005154805D735DF63750D4B6254D75C6E5D8B5467AA3DFB0BE960C67F');
INSERT INTO "blobs" VALUES('4a1514dbf3dba34a1fa8303c',X'78016552C16ADC3010BDFB2B06F5226FBC86506869208542732834978652A8ED2EB22DEFAA6B494692B36BCCFE7B67A4B4218DC1B6A479F3DE9B19AD4C9AE0167603ACB3E3A87AE9CB696105B0418DD2E37955FD1779F7FE43D3106014FB08881BEBB40808BFC6C828CC7E167B89DB95B5B31A7BE261EBB48483351762DF7E89DF87F8D5F49D965D67F584AAB45BBD9D5D27FD8511BB119AC810430414B773D8D961A7A5B6C9FDAFAAAE4F65B3B98F2777CE5957D76DB9A96B8FEF4FCA71B379E5638DE527152FF484EAA4E394093CBDD31C789EC3155CE744E2E76150E7D419F6D42AFCBD8D3EFD628238BF74FA289D5768FA5507B67F23CDE592BD8183707D27BCBC01799E6417E0C7A78C31F6204DEF211C24A86D384010E60883B33A1E053B41B0E0EC095401C2F4CFC07F98510E814038DE591B506596DD2B1FC4119588B6B3B309A03C686594166301ED1C4024A5DEA947E9013B61C11A890922A0530F8B8CA47BFCE128C00EA082879358CAECEE3C592F7B68171438D948E40941044F2E224F6BB1A0BD85DE9E4C49B56699815B12C3D6A7B66754AFC7C32ACC381BAEC5446329101401A59F4645F3C961B00E76780E0E6F9FE4266F326DC93C26371945C559F902782BBA6341F070C8092FCDACA51341F28AB3EF34E3CF2C471CFB4AEB6F2C6FF29B0CF041E223D6750B1E7365CF3999AB8815EF2892B4D2251B695DA416BE5088E5147895F2C848AEF6967ACE4765E433CB8BA4A44B59C9077949A55D616D035B93DE05D65814A82192C247205290A3974045E32D870D88D673D2846D0CE759BAECAC36ACFC6D95E1950F8E8FD2F0A891632B3671D5A0E93F45F6568E');
INSERT INTO "blobs" VALUES('5bb979b9a7a7effc74316462',X'7801B3E4325630E43254300662132036E4325230026210DF082807621B72010068260541');
INSERT INTO "blobs" VALUES('881895e6001ef1ddb14ef93f',X'78016DCBC90900200C44D1BB55D8824B5CEE5660FFC5F84585103C3C3233101197FC70F9AADC47C84F216B9D6E0536ABB1FD643FF93F84BB55A591B548D70ADD4A6CD602EB912506');
INSERT INTO "blobs" VALUES('e3b0c44298fc1c149afbf4c8',X'7801030000000001');
INSERT INTO "blobs" VALUES('f59cd29ca29e0d283d435b3a',X'780133E53254300162432E2320365130E6325530E5020023A4030D');
INSERT INTO "blobs" VALUES('4e8b05514c7d44523b0aa207',X'780133E6325270E13206E3202E001030022E');
CREATE TABLE efforts (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    cases INTEGER NOT NULL,
    seconds REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (solver, strategy)
);
INSERT INTO "efforts" VALUES(4,'earlier failures',1,0.0628098229999523,'size 9');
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
INSERT INTO "failures" VALUES(3,'WA/illegal_move/collision','bfe4b8ae','longest_answer/0','longest_answer',571202248,3,9,'5bb979b9a7a7effc74316462','','WA','illegal_move','move 2 (line 3): tank 4 moves down onto tank 9 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',9,'5bb979b9a7a7effc74316462','','881895e6001ef1ddb14ef93f','e3b0c44298fc1c149afbf4c8',3,2,55,55,'{"kind": "board", "size": 9, "rows": [1, 2, 3, 4, 5, 6, 7, 8, 9], "columns": [1, 2, 3, 4, 5, 6, 7, 8, 9], "cells": [[4, 7, 2, 3, 0, 0, 0, 0, 0], [9, 5, 6, 0, 0, 0, 0, 0, 0], [1, 8, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 3 moves down", "source": [0, 3], "target": [1, 3], "changes": [[0, 3, 0], [1, 3, 3]]}, {"move": 2, "line": 3, "text": "tank 4 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 1, "wrong": [], "goal": null}','','','','',4,0,0);
INSERT INTO "failures" VALUES(4,'WA/illegal_move/collision','4563fdc0','earlier/bfe4b8ae','earlier',NULL,NULL,9,'5bb979b9a7a7effc74316462','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 3 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',5,'f59cd29ca29e0d283d435b3a','','4e8b05514c7d44523b0aa207','e3b0c44298fc1c149afbf4c8',2,1,3,3,'{"kind": "board", "size": 5, "rows": [1, 2, 3, 4, 5], "columns": [1, 2, 3, 4, 5], "cells": [[2, 0, 0, 1, 0], [3, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 4, 0, 0], [0, 0, 0, 0, 5]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','shrunk from size 9 to 5 in 15 runs',1,0,0);
CREATE TABLE labels (
    label TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "labels" VALUES('baseline','20261225-072147-ee3a');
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
INSERT INTO "problems" VALUES('20261225-072147-ee3a','tanks','tanks','tanks','d3d9d0ab54d8b7c04790c5115e8b2647342ac33326053509e286d04c6daaad47','10ce8273d6567909716fd144','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-072148-4726','tanks','tanks','tanks','d3d9d0ab54d8b7c04790c5115e8b2647342ac33326053509e286d04c6daaad47','d2a1b59e8aa2ba500dff346f','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-072150-4813','tanks','tanks','tanks','d3d9d0ab54d8b7c04790c5115e8b2647342ac33326053509e286d04c6daaad47','428fd83086189f2864918618','{}',NULL,NULL,NULL);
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
INSERT INTO "results" VALUES(1,'nearly_solved/0','nearly_solved',9,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.019669,4.22918719996232539415e-02,8.6875,0,'','vm');
INSERT INTO "results" VALUES(1,'one_line/0','one_line',9,179750536,'','',0,5,'AC','','','',36,36,36,NULL,0.01693,0.0176000829997065,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(1,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.017703,1.96946639998714090324e-02,8.66015625,0,'','vm');
INSERT INTO "results" VALUES(1,'longest_answer/0','longest_answer',8,571202248,'','',0,3,'AC','','','',42,42,42,NULL,0.019123,1.98178270002244971692e-02,8.66796875,0,'','vm');
INSERT INTO "results" VALUES(1,'corner_block/0','corner_block',8,452460224,'','',0,4,'AC','','','',42,42,42,NULL,0.018337,2.07019850004144245758e-02,8.72265625,0,'','vm');
INSERT INTO "results" VALUES(1,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.018568,1.9358192000254348386e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(1,'centre_block/0','centre_block',7,943410576,'','',0,7,'AC','','','',16,16,16,NULL,0.018632,1.93803959991782903671e-02,8.6875,0,'','vm');
INSERT INTO "results" VALUES(1,'few_lines/0','few_lines',6,1552624,'','',0,6,'AC','','','',15,15,15,NULL,1.79819999999999979856e-02,1.85457120005594333633e-02,8.69921875,0,'','vm');
INSERT INTO "results" VALUES(3,'nearly_solved/0','nearly_solved',9,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.023693,4.77869700007431674748e-02,8.54296875,0,'','vm');
INSERT INTO "results" VALUES(2,'nearly_solved/0','nearly_solved',9,883756392,'','',0,2,'AC','','','',1,1,1,NULL,1.95330000000000017501e-02,5.04171430002315901219e-02,8.66015625,0,'','vm');
INSERT INTO "results" VALUES(2,'uniform/0','uniform',9,272883192,'','',0,0,'AC','','','',13,13,13,NULL,0.022335,5.00255609995292616076e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(3,'uniform/0','uniform',9,272883192,'','',0,0,'AC','','','',13,13,13,NULL,0.01916,4.73858929999551037326e-02,8.51171875,0,'','vm');
INSERT INTO "results" VALUES(3,'solved/0','solved',9,142462008,'','',0,1,'AC','','','',0,0,0,NULL,1.82179999999999980841e-02,1.90819910003483528271e-02,8.546875,0,'','vm');
INSERT INTO "results" VALUES(2,'solved/0','solved',9,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.018196,1.96293070002866443246e-02,8.69140625,0,'','vm');
INSERT INTO "results" VALUES(2,'longest_answer/0','longest_answer',9,571202248,'','',0,3,'AC','','','',55,55,55,NULL,0.013666,1.40771799997310154139e-02,8.68359375,0,'','vm');
INSERT INTO "results" VALUES(3,'longest_answer/0','longest_answer',9,571202248,'','',0,3,'WA','illegal_move','WA/illegal_move/collision','move 2 (line 3): tank 4 moves down onto tank 9 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',55,55,55,NULL,1.27929999999999988169e-02,1.33058950004851794801e-02,8.5390625,0,'','vm');
INSERT INTO "results" VALUES(3,'corner_block/0','corner_block',9,452460224,'','',0,4,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 6 moves down onto tank 3 at (2, 2) (allow_collisions = true in the problem''s configuration permits that)',54,54,54,NULL,1.76339999999999968993e-02,1.83242519997293129563e-02,8.60546875,0,'','vm');
INSERT INTO "results" VALUES(2,'corner_block/0','corner_block',9,452460224,'','',0,4,'AC','','','',54,54,54,NULL,0.017122,1.78123690002394141629e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(2,'one_line/0','one_line',9,179750536,'','',0,5,'AC','','','',36,36,36,NULL,0.013297,1.37746139998853323049e-02,8.66015625,0,'','vm');
INSERT INTO "results" VALUES(3,'one_line/0','one_line',9,179750536,'','',0,5,'AC','','','',36,36,36,NULL,1.41199999999999988714e-02,1.45838400003412971273e-02,8.55078125,0,'','vm');
INSERT INTO "results" VALUES(2,'few_lines/0','few_lines',9,1552624,'','',0,6,'AC','','','',36,36,36,NULL,0.018782,1.94946960000379476696e-02,8.66015625,0,'','vm');
INSERT INTO "results" VALUES(3,'few_lines/0','few_lines',9,1552624,'','',0,6,'WA','illegal_move','WA/illegal_move/collision','move 2 (line 3): tank 7 moves down onto tank 6 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',36,36,36,NULL,0.018633,2.31874179999067564494e-02,8.5,0,'','vm');
INSERT INTO "results" VALUES(3,'centre_block/0','centre_block',9,943410576,'','',0,7,'WA','illegal_move','WA/illegal_move/collision','move 10 (line 11): tank 9 moves down onto tank 1 at (6, 5) (allow_collisions = true in the problem''s configuration permits that)',28,28,28,NULL,0.019048,1.97130010001274058595e-02,8.55859375,0,'','vm');
INSERT INTO "results" VALUES(2,'centre_block/0','centre_block',9,943410576,'','',0,7,'AC','','','',28,28,28,NULL,0.020256,2.14970039996842388063e-02,8.6796875,0,'','vm');
INSERT INTO "results" VALUES(4,'earlier/bfe4b8ae','earlier',9,NULL,'5bb979b9a7a7effc74316462','',0,NULL,'WA','illegal_move','WA/illegal_move/collision','move 2 (line 3): tank 4 moves down onto tank 9 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',55,55,55,NULL,0.019041,2.03635500001837499439e-02,8.6015625,0,'','vm');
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
INSERT INTO "runs" VALUES(1,'20261225-072147-ee3a','grade','grade tanks','{"command":"grade","command_line":"hardcase grade tanks reference --cases 8 --size 5..9 --label baseline","folder":"/nowhere","problems":["tanks"],"solvers":["reference"],"selection":{"tests":null,"points":[],"standard":false,"cases":8,"exhaustive":false,"input":null,"families":[],"sizes":[5,9],"repeat":1,"deadline_s":null,"hunt_s":null},"suite":"","flags":{"config":null,"jobs":null,"sandbox":null,"scheduler":null,"cflags":null,"time_limit_s":null,"memory_limit_mib":null,"output_limit_mib":null,"time_multiplier":null},"options":{"gen":null,"ref":null,"checker":null,"validator":null,"convention":"auto","float_tolerance":null,"ignore_case":false,"allow_collisions":false,"max_size":9},"seed":0,"hunt_seed":2015230302,"keep_going":true,"shrink_s":null,"name_pattern":null,"threshold":null,"gate":[],"fail_on":"any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "2", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T07:21:47+00:00',4.49672777000159840099e-01,3.8315414800035796361e-01,'finished',0);
INSERT INTO "runs" VALUES(2,'20261225-072148-4726','compare','compare tanks','{"command":"compare","command_line":"hardcase compare tanks reference faulty/collides --cases 8 --size 9","folder":"/nowhere","problems":["tanks"],"solvers":["reference","faulty/collides"],"selection":{"tests":null,"points":[],"standard":false,"cases":8,"exhaustive":false,"input":null,"families":[],"sizes":[9,9],"repeat":1,"deadline_s":null,"hunt_s":null},"suite":"","flags":{"config":null,"jobs":null,"sandbox":null,"scheduler":null,"cflags":null,"time_limit_s":null,"memory_limit_mib":null,"output_limit_mib":null,"time_multiplier":null},"options":{"gen":null,"ref":null,"checker":null,"validator":null,"convention":"auto","float_tolerance":null,"ignore_case":false,"allow_collisions":false,"max_size":9},"seed":0,"hunt_seed":1797833812,"keep_going":true,"shrink_s":null,"name_pattern":null,"threshold":null,"gate":[],"fail_on":"any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "2", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T07:21:48+00:00',4.62557273999664175789e-01,3.85354786999414500314e-01,'finished',1);
INSERT INTO "runs" VALUES(3,'20261225-072150-4813','stress','stress tanks','{"command":"stress","command_line":"hardcase stress tanks faulty/collides --size 9 --seed 1","folder":"/nowhere","problems":["tanks"],"solvers":["faulty/collides"],"selection":{"tests":null,"points":[],"standard":false,"cases":null,"exhaustive":false,"input":null,"families":[],"sizes":[9,9],"repeat":1,"deadline_s":null,"hunt_s":30.0},"suite":"","flags":{"config":null,"jobs":null,"sandbox":null,"scheduler":null,"cflags":null,"time_limit_s":null,"memory_limit_mib":null,"output_limit_mib":null,"time_multiplier":null},"options":{"gen":null,"ref":null,"checker":null,"validator":null,"convention":"auto","float_tolerance":null,"ignore_case":false,"allow_collisions":false,"max_size":9},"seed":1,"hunt_seed":1,"keep_going":false,"shrink_s":null,"name_pattern":null,"threshold":null,"gate":[],"fail_on":"any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "2", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T07:21:50+00:00',6.7260264899960020557e-01,0.595999985999697,'finished',1);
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
INSERT INTO "solvers" VALUES(1,'20261225-072147-ee3a','tanks','reference','ef7eec3eb8e3eb750aa3841290fc257bee31fbc97883b427d55588c308847702','ef7eec3eb8e3eb750aa38412','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"cases": 8, "AC": 8, "core_cases": 8, "core_moves": 163, "core_cpu_s": 0.146944}');
INSERT INTO "solvers" VALUES(2,'20261225-072148-4726','tanks','reference','ef7eec3eb8e3eb750aa3841290fc257bee31fbc97883b427d55588c308847702','ef7eec3eb8e3eb750aa38412','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"cases": 8, "AC": 8, "core_cases": 8, "core_moves": 223, "core_cpu_s": 0.143187}');
INSERT INTO "solvers" VALUES(3,'20261225-072148-4726','tanks','faulty/collides','4a1514dbf3dba34a1fa8303cad65422455f56f70733c3840b8906c93711e606d','4a1514dbf3dba34a1fa8303c','python','','WA',1,1.0,3.0,256.0,32.0,'ran','','WA on 4 cases','{}',0,'{"cases": 8, "AC": 4, "WA": 4, "core_cases": 4, "core_moves": 50, "core_cpu_s": 0.075191}');
INSERT INTO "solvers" VALUES(4,'20261225-072150-4813','tanks','faulty/collides','4a1514dbf3dba34a1fa8303cad65422455f56f70733c3840b8906c93711e606d','4a1514dbf3dba34a1fa8303c','python','','WA',1,1.0,3.0,256.0,32.0,'ran','','WA on 1 case','{}',0,'{"cases": 1, "WA": 1, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
CREATE UNIQUE INDEX each_case_once ON results (solver, position);
CREATE INDEX failed ON results (solver, symptom) WHERE symptom != '';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',3);
INSERT INTO "sqlite_sequence" VALUES('solvers',4);
COMMIT;
PRAGMA application_id = 1751216740;
PRAGMA user_version = 1;
