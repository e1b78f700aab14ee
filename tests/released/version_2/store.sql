-- Runs that release 9517d26 made, as SQLite dumps them, with plain words for the machine's names.
-- @FOLDER@ stands for the folder of folder.toml.
BEGIN TRANSACTION;
CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES('1421f11e3a9c0d671a0ea756',X'780165904F4BC43010C5EFFD142120B45DB7B0AB7810D493070F9EBCD9D692DDA6B5983F6592684BE9773793A8B8EC212FCCBCF0F29B59285716667A4B68ABDD41F0629CE925A1DD20B8F1DDB23CE95FDFD435BA82F5C10D8506C9AC7FBBF38E60AA77ACE7BE5CE8C10DA2C510BA8CB37DD76AC5E8ED53D097A012759C9BA396A3FF12ABC56807476E568AE98A490CF36F30007DED6CA3BB4672A923F85BFA705F56D55751E7CFA1F908A0A1AA0E59916FAACAA0BC867F40FB0965632C0304A6C09DE12D5AE0D419E8125613310C93A3C7431018944DE3199D4DB38C6CC82EC390BFDC4EC347CC35AEEB8629AE92FEECD65F576136332BCBA6D3E93E3998C10F7AB6B5EDAF53AF6B32913BF21F2189547B9293890C9D970BB2275C18EED1926FA87E95CE');
INSERT INTO "blobs" VALUES('10159baf262b43a92d95db59',X'780133E70200007A0042');
INSERT INTO "blobs" VALUES('9a92adbc0cee38ef658c71ce',X'78013334E1020001080070');
INSERT INTO "blobs" VALUES('a5331f18877e9e1543361e44',X'78013331E3020001150075');
INSERT INTO "blobs" VALUES('13c1dc569ae4a0d7f90d8f83',X'7801B334E20200011C0076');
INSERT INTO "blobs" VALUES('4355a46b19d348dc2f57c046',X'780133E40200006E003C');
INSERT INTO "blobs" VALUES('e3b0c44298fc1c149afbf4c8',X'7801030000000001');
INSERT INTO "blobs" VALUES('53c234e5e8472b6ac51c1ae1',X'780133E202000070003D');
INSERT INTO "blobs" VALUES('7de1555df0c2700329e815b9',X'780133E102000074003F');
INSERT INTO "blobs" VALUES('01f85b36cea532dbf0ad7a33',X'78016550BB6EC3300CDCF3158226DB490C24EDD4219D3A74E8D4AD966BC889EC1AB11EA0A43686E17FAF28F5890C3A813CE278BC990AE560A2778472C54B33D10DA1DD300A1B5A55F5DBDCDFD6355223EF23150B0D92BB30B80BCCC855EF792F4239D3D60FE30915E86C26F7A6D582BADBC788CF1125A2999AA39626ECC36AB6DAC351D885A2BAE212C5C20C0A20AFBD6B74D7482175B2FC9ADD1F2AC63ECABA788ACD07000D8CB57959AC19B3082F710FE87614B2B18E031AA620BC1527A4C0AB2BA3730C25D9B05C9A600F8DC0A05C969EF12ECB73B226BB1C457E743B0DE7A46B7DD70D979423FD0A367C37F1363B29C72FFFAF7B17608770E8556ADB6FA65E965532B12705F96B245F7D0264EB8D85');
INSERT INTO "blobs" VALUES('0e9f76da7d07b39255a422e8',X'78016D50B14EC33010DDFB1591A7A4A5914A9918CAC4C0C0C4461C22A7B54344ECB3CE36348AF2EFF81CA884CAE067DDBDD3BB776F62D2781CD97DC65A28EDC86E32A6FA41BAD8A9AA4BEFF6AEAE891944979854006AE1E3DC2E3283305D109D8CE5C4DAD00F271260931DFD3B989964B74F095F126A423B3647D036AEA36A7210F028DDCC48DD084D627186048887E01B508D961A16C36FF9C3A1E2FCABACD7CFA9F98808C8795B94EB0DE78EE035ED416807A91BE705926186323879220A83B9323AA548161B4E681BED9111EC8DCF976783CF8B22DB64BB82442EBA0AF063D17541A9FEBCC4C87E728DDF3EDDE646E3C5F9EF759F125D1F0FBD4A6DFBCBD4F3BCFAD7C4BE587D031DC88CC9');
INSERT INTO "blobs" VALUES('1121cfccd5913f0a63fec40a',X'780133E602000072003E');
INSERT INTO "blobs" VALUES('06e9d52c1720fca412803e3b',X'780133E3020000780041');
INSERT INTO "blobs" VALUES('aa67a169b0bba217aa0aa88a',X'7801B3E00200007C0043');
INSERT INTO "blobs" VALUES('bd88f096824fd37f0b1d0c5d',X'78016550BB4EC43010ECEF2B2257C91D1771D0511C150505151D71889C3B2744F8A5B50D6759F977BC0E0FA1141E6B7756B3B31309570E02B92B0813A236815C15649804B7A9D5347FCD9BEBB6454AB03153B9D020994B8387C408A646CF469ECA487A3F89332A9068827BD36A46DDFD63C6E78C12D184EEA4A549FBB08A567B38713B1354574CA2589A4101E4B5779D1E3AC9A55E2CBF96F7C786D2CFBADD3EE5E60380064AFBAADEEE28B5082F790FE85E70D959C7000D13E0DEF23352E0D5CA68CCA12C362C9326D943233029572ECF78575655B12B0E158AFCEA0E1ADE175DEB8761BA2C3992EF60D3779B6FB3413976F97FDD07073BA54357A9ED7F98769E376B13D5E60B50088CF7');
INSERT INTO "blobs" VALUES('edcb87feb3823d29198b0039',X'780175544D8FD33010BDE7578C7C4A9634A270ABE8728103121F122C17DA12B9C9A4359BD8963FE896AAFF9D19BBBB0B8BA8D4B4F68CDFBCF7669C93401DDC512C40381CD0A1EEB0B147518318D4889E02ABD5D3D0FCF9CBF966C329A3DCA594B4306E92810ECC29324ABD8B7287B43C896D5463CF48E2648F616FF499F167EFD2F34B7A4EFCB4C7B63393A5BABC3A79135D87FE2C185DCB89C1288701386E6268CDD04E38992CE07BF9FA7AB55E1F9ACDD587B4F9D639E3D6EB6DD55C3D5BAF3D3FBEA53ACE6C479C5A1FA463C2A42F7AEC39E4A2FE87E829599469783959A2C7449CD2A1CC5F1B435955F00CE615833CE00EC6DD665C1F8741DD653FC5C560FA7999B4F9A30EF2EE6F753FD1794542FF716D761FD99CCF8510E246EA5BBF80B04750B3B087406B189C99D256301676063D0403CE1C40D5BCAD1FD31F32471C026775668C9306D514C5CDDE78A454190803A285C9FC441894F3A1FEBB446F0EBA06A9FB7BF43F0FE6E043A1AD0981D8455B17DE2422077904E5418EF4C74337A2740D7C2A358C6607BAAAC18E911490C211F58E349A21ADA4F607740DBB50146AB2C605F0475F14458F0378EB50F6E5A834923FA3F26145DDA259DACAEE76013E38124147F6E97F05B3EB9C4481CDA200FAB0BB5494557379B641910128BB8BCD924E68643A2A78C81ED02F6DD11C25967817B8C8E39986C932B8A33E610F4BF0C401FBF297B2996BCDA11D96748D486EDECBB3553369D585E58D8B5855098636AC279455C98DAFA951728459E255A5CABC514382A1DE534E054A03EA38A19301CBCCA3A6D1DD645E5127BC419C38FB0C27F6EBBCD602AE60E60352395694CBE53501661E8A6C4F19AFE0F9050E43749AFDF0743F568FA8C9FA0BEC7F511DF2B4933B099E98DFE35F337EEEF324952E53FB3E92F3B973A46E4B07C917EE7B3949CB3795FC3BFAC6875EE9664B179266278D48D5783B2ABEC2D9D3DCF025F5BFF96108FC324917D0D57CB178C1AFA4AF7CD7DF08EECD938C17978CF79CF1595C60F31B2381379D89F4F610E42A8D77DA22726897BC535377FAA510150924C16DCBEFBEB68525316A5B96DBB622EBCCDA8BDFB9CFD6AE');
INSERT INTO "blobs" VALUES('cf9085fc17bf3c952207538b',X'78016D524D6FDB300CBDFB57681A36245B1DD4B91458E69D5A0C1B86E6D4531C148A25BB0264CAD04796CCC87F9F48C5C3BE74B0A9F748917CE4C4150477E61F18B747E53A63BFAF5A7EC378A78DF209DEEDFE24AABBF57E8FBC113DF174B16E10217957893102FA287A95AE133F446D243EC3FB96DE2D7D90750FB1BAC32CE5764DBF518F2A1BE1C52921C9BEDF3E7EFBF2F8F0FCF5E9FEF303215A6A27BAA01CDE56F8997C1041B717A22D21070DC29D33724284F24EDE46D72AFF1B0E1628E944BD64C20C1C1B023160FD397474F660D4F09C52396C923B15BDA21A5D046A6E9A9362B017C36828FCB586D644A9D8C7D4B5B6AB974F0D68086C101A1647ABE5924D0C01D830DDB1856F05748B86BF914D2AFC2D2C595DB36AC946979CAE4403C8017B9F880DBB34802D7A013AE81F9874C7CB6EBED6424AA7BCBF892055A721175D7660CBD9A574AAC5C9D7C2187CA9EC2BFA6D6F4988FFF49C15CF99AE36751DBB4E9FF2CEF0B443849D2188134A46334869BCB659B1791DCA19DC5F2EC5BF7A15C5DF7A152C9DAC59367FE996644BA5A36AAF4835A74274C0AA0DF91DAD499B6214C5A691CAD806562721DFB1F52D9DEC97E77275C8D0557E1C0BAA0DCB4D71297E02752AF4C0');
INSERT INTO "blobs" VALUES('ce3238bf88811a6ee196eda8',X'780133313030E0020002C300CF');
INSERT INTO "blobs" VALUES('a6ddc8086b93ec00627764eb',X'780165503D4FC33010DDF32B2C4F494A23DA8A850126060626369210B9AD132CFCA5B34D1B45F9EFF81C40451DFCACBB777AF7EE4D946B0F23BD27D44973AAEC486F08ED85E42EF6EAFAA27BB76B5BE4241B12970A038AF938B9898C647A086CE0B19CE83E087944093AD9D17F183DA3F0FA39E16B428568C7EE60948D0BB19A9C0970E06EA6A8AE9942B1388302C89BE03BD3778A2BB3987ECF1F1FEAA639556DF9929A4F00069A665F54E5AA691CC25BDA03662FB9EA9C67808629F0E0F8112908FACAE89462596C38A66CB4874640689F2FCF069F170559914D81227FBABD81CF45D785BE17E72548FA936CFC76E936376ACFCEFFAFFBE2E0443CF42AB5F52FD3CE73269435E089178A671962E524E736BFADB645B638DC92925CBA2CB26F47EC9810');
CREATE TABLE details (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    parameters TEXT NOT NULL,
    input_hash TEXT NOT NULL,
    output_hash TEXT NOT NULL,
    picture_hash TEXT NOT NULL,
    PRIMARY KEY (solver, position)
);
INSERT INTO "details" VALUES(7,0,'{"number 1": 3.0}','','','');
INSERT INTO "details" VALUES(7,1,'{"number 1": 4.0}','','','');
INSERT INTO "details" VALUES(8,0,'{"number 1": 3.0}','','','');
INSERT INTO "details" VALUES(8,1,'{"number 1": 4.0}','','','');
INSERT INTO "details" VALUES(9,0,'{"number 1": 93.0}','','','');
INSERT INTO "details" VALUES(9,1,'{"number 1": 27.0}','','','');
INSERT INTO "details" VALUES(9,2,'{"number 1": 71.0}','','','');
CREATE TABLE efforts (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    cases INTEGER NOT NULL,
    seconds REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (solver, strategy)
);
INSERT INTO "efforts" VALUES(12,'random draws',12,2.17275468299976637354e+00,'size 1');
INSERT INTO "efforts" VALUES(12,'under the sanitizers',9,2.68706700699999601056e+00,'size 1');
CREATE TABLE "failures" (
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
    inherited INTEGER NOT NULL DEFAULT 0, label TEXT NOT NULL DEFAULT '', shrinking_timed_out INTEGER NOT NULL DEFAULT 0, token INTEGER, figures TEXT, since_run TEXT, since TEXT, since_id TEXT, dialogue TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (solver, symptom, inherited)
);
INSERT INTO "failures" VALUES(1,'WA/wrong_answer/','848e032b','gen/3','gen',444610645,4,1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','WA','wrong_answer','token 1: expected ''92'', found ''1''',1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',2,0,0,0,'new',0,1,NULL,NULL,NULL,NULL,'');
INSERT INTO "failures" VALUES(2,'WA/wrong_answer/','ea54488e','gen/3','gen',444610645,3,1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','WA','wrong_answer','token 1: expected ''92'', found ''1''',1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',2,0,0,0,'new',0,1,NULL,NULL,NULL,NULL,'');
INSERT INTO "failures" VALUES(3,'WA/wrong_answer/','8759d589','small_values/0','small_values',681484201,3,4,'53c234e5e8472b6ac51c1ae1','7de1555df0c2700329e815b9','WA','wrong_answer','token 1: expected ''4'', found ''1''',4,'53c234e5e8472b6ac51c1ae1','7de1555df0c2700329e815b9','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',3,0,0,0,'new',0,1,NULL,NULL,NULL,NULL,'');
INSERT INTO "failures" VALUES(4,'WA/wrong_answer/','848e032b','gen/3','gen',444610645,4,1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','WA','wrong_answer','token 1: expected ''92'', found ''1''',1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',2,1,0,1,'known',0,1,NULL,'20261231-072143-2aec','2026-12-31T07:21:43+00:00','848e032b','');
INSERT INTO "failures" VALUES(5,'WA/wrong_answer/','ea54488e','gen/3','gen',444610645,3,1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','WA','wrong_answer','token 1: expected ''92'', found ''1''',1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',2,1,0,1,'known',0,1,NULL,'20261231-072143-2aec','2026-12-31T07:21:43+00:00','ea54488e','');
INSERT INTO "failures" VALUES(6,'WA/wrong_answer/','8759d589','small_values/0','small_values',681484201,3,4,'53c234e5e8472b6ac51c1ae1','7de1555df0c2700329e815b9','WA','wrong_answer','token 1: expected ''4'', found ''1''',4,'53c234e5e8472b6ac51c1ae1','7de1555df0c2700329e815b9','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',3,1,0,1,'known',0,1,NULL,'20261231-072143-2aec','2026-12-31T07:21:43+00:00','8759d589','');
INSERT INTO "failures" VALUES(8,'WA/wrong_answer/','c959eedc','2','tests',NULL,1,1,'7de1555df0c2700329e815b9','aa67a169b0bba217aa0aa88a','WA','wrong_answer','token 1: expected ''8'', found ''7''',1,'7de1555df0c2700329e815b9','aa67a169b0bba217aa0aa88a','10159baf262b43a92d95db59','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',1,0,0,0,'new',0,1,NULL,NULL,NULL,NULL,'');
INSERT INTO "failures" VALUES(11,'WA/wrong_answer/','848e032b','gen/3','gen',444610645,4,1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','WA','wrong_answer','token 1: expected ''92'', found ''1''',1,'a5331f18877e9e1543361e44','13c1dc569ae4a0d7f90d8f83','4355a46b19d348dc2f57c046','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',1,0,0,0,'new',0,1,NULL,NULL,NULL,NULL,'');
INSERT INTO "failures" VALUES(12,'RE/undefined_behaviour/QUICK/signed integer overflow: volatile int product = n * 2000000;','430913a7','gen/hunt-18','gen',53287793,NULL,1,'ce3238bf88811a6ee196eda8','','RE','undefined_behaviour','overflow.c:6: signed integer overflow: 4000 * 2000000 cannot be represented in type ''int''; its answer was not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',1,'ce3238bf88811a6ee196eda8','','ce3238bf88811a6ee196eda8','e3b0c44298fc1c149afbf4c8',NULL,NULL,NULL,NULL,NULL,'','','','',1,0,0,0,'new',0,NULL,NULL,NULL,NULL,NULL,'');
CREATE TABLE labels (
    label TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "labels" VALUES('first','20261231-072143-2aec');
INSERT INTO "labels" VALUES('second','20261231-072145-5a69');
INSERT INTO "labels" VALUES('class','20261231-072146-f609');
INSERT INTO "labels" VALUES('scored','20261231-072147-97af');
INSERT INTO "labels" VALUES('builtin','20261231-072149-8511');
INSERT INTO "labels" VALUES('flagged','20261231-072149-4e47');
INSERT INTO "labels" VALUES('overflow','20261231-072151-b4b4');
INSERT INTO "labels" VALUES('unfinished','20261231-072157-0384');
CREATE TABLE notes (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- 'note' or 'error'
    text TEXT NOT NULL,
    UNIQUE (run, kind, text)
);
INSERT INTO "notes" VALUES('20261231-072147-97af','note','a solver with an empty or malformed output will get JE: on one, the checker checker.py failed: ValueError: invalid literal for int() with base 10: '''' (checker.py:3: most, given = (int(open(path).read()) for path in sys.argv[1:3]))');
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
    time_window TEXT, recipes TEXT NOT NULL DEFAULT '', score TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (run, name)
);
INSERT INTO "problems" VALUES('20261231-072143-2aec','plain','plain','@FOLDER@/plain','2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','6564fc6f5258d84394583817','{}',NULL,NULL,NULL,'2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','');
INSERT INTO "problems" VALUES('20261231-072143-2aec','checked','checked','@FOLDER@/checked','81d45569016533cc02124aa1b6d674d2de605daa8cfc375738ffb190b1d33672','520f576e89740a8e7c46c651','{}',NULL,NULL,NULL,'81d45569016533cc02124aa1b6d674d2de605daa8cfc375738ffb190b1d33672','');
INSERT INTO "problems" VALUES('20261231-072143-2aec','formatted','formatted','@FOLDER@/formatted','fea1210ed6188121c29654562ed47dc672b6ad27b22645d2a4d2bd434de9e13b','51e34e345a7444729a6a1d70','{}',NULL,NULL,NULL,'fea1210ed6188121c29654562ed47dc672b6ad27b22645d2a4d2bd434de9e13b','');
INSERT INTO "problems" VALUES('20261231-072145-5a69','plain','plain','@FOLDER@/plain','2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','6564fc6f5258d84394583817','{}',NULL,NULL,NULL,'2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','');
INSERT INTO "problems" VALUES('20261231-072145-5a69','checked','checked','@FOLDER@/checked','81d45569016533cc02124aa1b6d674d2de605daa8cfc375738ffb190b1d33672','520f576e89740a8e7c46c651','{}',NULL,NULL,NULL,'81d45569016533cc02124aa1b6d674d2de605daa8cfc375738ffb190b1d33672','');
INSERT INTO "problems" VALUES('20261231-072145-5a69','formatted','formatted','@FOLDER@/formatted','fea1210ed6188121c29654562ed47dc672b6ad27b22645d2a4d2bd434de9e13b','51e34e345a7444729a6a1d70','{}',NULL,NULL,NULL,'fea1210ed6188121c29654562ed47dc672b6ad27b22645d2a4d2bd434de9e13b','');
INSERT INTO "problems" VALUES('20261231-072146-f609','exam','./exam','@FOLDER@/exam','d4bf4138b15ff6514201e4f7fa12984a22ec4d7b76f0bc3f698f2617b9e1ef88','528d9696ce0e4d8534c0d842','{}',NULL,NULL,NULL,'d4bf4138b15ff6514201e4f7fa12984a22ec4d7b76f0bc3f698f2617b9e1ef88','');
INSERT INTO "problems" VALUES('20261231-072147-97af','scored','./scored','@FOLDER@/scored','c6d9771a137d1526858aa9d4e1369296ab81f469b10915dd7e1478d3408c6efc','3a346b7a5fd0b5691de3e878','{}',NULL,NULL,NULL,'e9c3636860f1bd7cc5a2d97c3a2e127d5ceccb1c3ed55cd312f5a6fd7cb5ecfd','max');
INSERT INTO "problems" VALUES('20261231-072149-8511','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','a0311492d57b8e2252ac5126','{}',NULL,NULL,NULL,'tanks','');
INSERT INTO "problems" VALUES('20261231-072149-4e47','plain','./plain','@FOLDER@/plain','2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','7ffdc0040e1250d6261fb5fd','{}',NULL,NULL,NULL,'2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','');
INSERT INTO "problems" VALUES('20261231-072151-b4b4','deep','./deep','@FOLDER@/deep','1e67b503e8ade961ca2f3bbebde1a2328350a6f3180625f0b2be9ee7a8b3e30f','c2c8de2827a70ccf72e8ebe9','{}',NULL,NULL,NULL,'1e67b503e8ade961ca2f3bbebde1a2328350a6f3180625f0b2be9ee7a8b3e30f','');
INSERT INTO "problems" VALUES('20261231-072157-0384','plain','./plain','@FOLDER@/plain','2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','de2447821bd47cf138fae149','{}',NULL,NULL,NULL,'2064106f175f9d459ee8f8ad9b6d630807b757bded6780e5799076ff24234e60','');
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
, inherited INTEGER NOT NULL DEFAULT 0, score_is_share INTEGER NOT NULL DEFAULT 0);
INSERT INTO "results" VALUES(1,'1','tests',1,NULL,'10159baf262b43a92d95db59','9a92adbc0cee38ef658c71ce',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.013451,1.41089170000441299634e-02,8.6875,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/0','gen',1,145694092,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.01308,1.32535520000374162918e-02,8.67578125,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/1','gen',1,376918726,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.012851,1.30089039998892985749e-02,8.67578125,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/2','gen',1,28441470,'','',0,3,'AC','','','',NULL,NULL,NULL,NULL,1.28239999999999985946e-02,1.30355239999744298984e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/3','gen',1,444610645,'','',0,4,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''92'', found ''1''',NULL,NULL,NULL,NULL,0.014263,1.43987599999491067137e-02,8.67578125,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/4','gen',1,726883296,'','',0,5,'AC','','','',NULL,NULL,NULL,NULL,1.39449999999999990629e-02,1.41152280000369501067e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(1,'gen/5','gen',1,227011937,'','',0,6,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''76'', found ''1''',NULL,NULL,NULL,NULL,0.014804,1.49555230000260053202e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/0','gen',1,145694092,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.013814,1.41947280000067621585e-02,8.6796875,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/1','gen',1,376918726,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.012745,1.28654449999885400757e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/2','gen',1,28441470,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.01602,1.61647209999955521197e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/3','gen',1,444610645,'','',0,3,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''92'', found ''1''',NULL,NULL,NULL,NULL,0.013396,1.35454499999241306795e-02,8.69140625,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/4','gen',1,726883296,'','',0,4,'AC','','','',NULL,NULL,NULL,NULL,0.013254,1.33726949999299904447e-02,8.703125,0,'','host',0,0);
INSERT INTO "results" VALUES(2,'gen/5','gen',1,227011937,'','',0,5,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''76'', found ''1''',NULL,NULL,NULL,NULL,0.012858,1.29588300000023082247e-02,8.62109375,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'greatest/0','greatest',50,1011928862,'','',0,4,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''100'', found ''1''',NULL,NULL,NULL,NULL,0.013222,1.36828770000647637061e-02,8.6875,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'uniform/0','uniform',38,272883192,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.015024,1.56543540000484426855e-02,8.703125,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'tiny_values/0','tiny_values',22,626969271,'','',0,2,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''4'', found ''1''',NULL,NULL,NULL,NULL,0.01302,1.32284950000212120357e-02,8.6796875,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'small_values/0','small_values',4,681484201,'','',0,3,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''4'', found ''1''',NULL,NULL,NULL,NULL,0.013108,1.32292060000054334523e-02,8.67578125,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'least/0','least',2,21004019,'','',0,5,'AC','','','',NULL,NULL,NULL,NULL,1.28379999999999987181e-02,1.29513550000410759821e-02,8.62109375,0,'','host',0,0);
INSERT INTO "results" VALUES(3,'mixed/0','mixed',1,462307876,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.29699999999999988908e-02,1.30751279999685721122e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'1','tests',1,NULL,'10159baf262b43a92d95db59','9a92adbc0cee38ef658c71ce',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.015681,1.64826470000889457878e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'gen/0','gen',1,145694092,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.014414,1.49119120000023031025e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'gen/1','gen',1,376918726,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.013574,1.39494470000727233127e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'gen/2','gen',1,28441470,'','',0,3,'AC','','','',NULL,NULL,NULL,NULL,0.014572,1.47239989998979581287e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'gen/3','gen',1,444610645,'','',0,4,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''92'', found ''1''',NULL,NULL,NULL,NULL,1.36409999999999986125e-02,1.38446099999782745726e-02,8.62890625,0,'','host',1,0);
INSERT INTO "results" VALUES(4,'gen/4','gen',1,726883296,'','',0,5,'AC','','','',NULL,NULL,NULL,NULL,0.014861,1.53034259999458299716e-02,8.6796875,0,'','host',0,0);
INSERT INTO "results" VALUES(4,'gen/5','gen',1,227011937,'','',0,6,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''76'', found ''1''',NULL,NULL,NULL,NULL,0.01452,1.50763100000403937883e-02,8.6328125,0,'','host',1,0);
INSERT INTO "results" VALUES(5,'gen/0','gen',1,145694092,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.73569999999999974304e-02,1.74797570000464475015e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(5,'gen/1','gen',1,376918726,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.017265,1.74165579999225883511e-02,8.6796875,0,'','host',0,0);
INSERT INTO "results" VALUES(5,'gen/2','gen',1,28441470,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.01349,1.36022460000049250083e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(5,'gen/3','gen',1,444610645,'','',0,3,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''92'', found ''1''',NULL,NULL,NULL,NULL,1.26359999999999979281e-02,1.27426640000294355559e-02,8.6328125,0,'','host',1,0);
INSERT INTO "results" VALUES(5,'gen/4','gen',1,726883296,'','',0,4,'AC','','','',NULL,NULL,NULL,NULL,1.32199999999999991129e-02,1.33870120000665338011e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(5,'gen/5','gen',1,227011937,'','',0,5,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''76'', found ''1''',NULL,NULL,NULL,NULL,1.39689999999999987789e-02,1.42128109999930529738e-02,8.67578125,0,'','host',1,0);
INSERT INTO "results" VALUES(6,'greatest/0','greatest',50,1011928862,'','',0,4,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''100'', found ''1''',NULL,NULL,NULL,NULL,2.03619999999999981565e-02,2.05575280000402926816e-02,8.6328125,0,'','host',1,0);
INSERT INTO "results" VALUES(6,'uniform/0','uniform',38,272883192,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,1.46969999999999982598e-02,1.49549830000523797934e-02,8.62109375,0,'','host',0,0);
INSERT INTO "results" VALUES(6,'tiny_values/0','tiny_values',22,626969271,'','',0,2,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''4'', found ''1''',NULL,NULL,NULL,NULL,0.020246,2.04645540000001346925e-02,8.6328125,0,'','host',1,0);
INSERT INTO "results" VALUES(6,'small_values/0','small_values',4,681484201,'','',0,3,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''4'', found ''1''',NULL,NULL,NULL,NULL,0.015061,1.5289108999922973453e-02,8.6875,0,'','host',1,0);
INSERT INTO "results" VALUES(6,'least/0','least',2,21004019,'','',0,5,'AC','','','',NULL,NULL,NULL,NULL,1.50359999999999990188e-02,1.52413089999754447489e-02,8.67578125,0,'','host',0,0);
INSERT INTO "results" VALUES(6,'mixed/0','mixed',1,462307876,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.020525,2.07141420000880316365e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(7,'1','tests',1,NULL,'1121cfccd5913f0a63fec40a','06e9d52c1720fca412803e3b',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.013864,1.45438419999663892667e-02,8.671875,0,'','host',0,0);
INSERT INTO "results" VALUES(7,'2','tests',1,NULL,'7de1555df0c2700329e815b9','aa67a169b0bba217aa0aa88a',0,1,'AC','','','',NULL,NULL,NULL,NULL,1.31259999999999987796e-02,1.33280819999299637856e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(8,'1','tests',1,NULL,'1121cfccd5913f0a63fec40a','06e9d52c1720fca412803e3b',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.013396,1.40333750000536383595e-02,8.69140625,0,'','host',0,0);
INSERT INTO "results" VALUES(8,'2','tests',1,NULL,'7de1555df0c2700329e815b9','aa67a169b0bba217aa0aa88a',0,1,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''8'', found ''7''',NULL,NULL,NULL,NULL,1.33689999999999989399e-02,1.38264160000289848539e-02,8.55859375,0,'','host',0,0);
INSERT INTO "results" VALUES(9,'gen/0','gen',1,145694092,'','',0,0,'AC','','','Score = 93',NULL,NULL,NULL,93.0,1.39239999999999988777e-02,1.45673349999242418562e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(9,'gen/1','gen',1,376918726,'','',0,1,'AC','','','Score = 27',NULL,NULL,NULL,27.0,0.013707,1.41398230000504554482e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(9,'gen/2','gen',1,28441470,'','',0,2,'AC','','','Score = 71',NULL,NULL,NULL,71.0,1.34969999999999985818e-02,1.39497180000489606754e-02,8.6796875,0,'','host',0,0);
INSERT INTO "results" VALUES(10,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.014353,3.43807180000794687657e-02,8.80078125,0,'','host',0,0);
INSERT INTO "results" VALUES(10,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,1.51919999999999989076e-02,3.48856650000470835948e-02,8.7578125,0,'','host',0,0);
INSERT INTO "results" VALUES(10,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,1.41239999999999976676e-02,1.45974120000573748257e-02,8.7578125,0,'','host',0,0);
INSERT INTO "results" VALUES(11,'1','tests',1,NULL,'10159baf262b43a92d95db59','9a92adbc0cee38ef658c71ce',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.47769999999999984696e-02,3.81811749999769745045e-02,8.62109375,0,'','host',0,0);
INSERT INTO "results" VALUES(11,'gen/0','gen',1,145694092,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,1.34139999999999988411e-02,1.39223060000404075253e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(11,'gen/1','gen',1,376918726,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,9.55999999999999927093e-04,1.72709900004974770126e-03,7.55078125,1,'','host',0,0);
INSERT INTO "results" VALUES(11,'gen/2','gen',1,28441470,'','',0,3,'AC','','','',NULL,NULL,NULL,NULL,0.000966,1.43120400002771930303e-03,7.55078125,1,'','host',0,0);
INSERT INTO "results" VALUES(11,'gen/3','gen',1,444610645,'','',0,4,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''92'', found ''1''',NULL,NULL,NULL,NULL,0.013402,1.36530319999792482121e-02,8.6328125,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-0','gen',1,224675469,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,0.000683,1.09394100002191407838e-03,7.69921875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-1','gen',1,803686522,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,5.18999999999999930139e-04,7.39417000090725196059e-04,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-2','gen',1,235172656,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.00045,5.93532999914714309852e-04,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-18','gen',1,53287793,'','',0,NULL,'RE','undefined_behaviour','RE/undefined_behaviour/QUICK/signed integer overflow: volatile int product = n * 2000000;','overflow.c:6: signed integer overflow: 4000 * 2000000 cannot be represented in type ''int''; its answer was not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,4.91999999999999924372e-04,0.000669926000000487,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-3','gen',1,410049086,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.000526,6.96685999969304248224e-04,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-4','gen',1,824980836,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,5.67999999999999928557e-04,7.47552000007090100552e-04,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-5','gen',1,976138303,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,4.2199999999999995761e-04,5.54759999999987485352e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-6','gen',1,253470507,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,0.000578,8.0359700007193168858e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-7','gen',1,534294457,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,0.000514,7.03089000012369069736e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-8','gen',1,117911311,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,0.000618,8.61025000062909384723e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-9','gen',1,863077507,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,0.000683,8.90328999958001077175e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-10','gen',1,226139817,'','',0,NULL,'AC','','','not checked: the reference brute.py failed: RecursionError: maximum recursion depth exceeded (brute.py:2: return 1 + count(n - 1) if n else 0)',NULL,NULL,NULL,NULL,4.86999999999999965468e-04,7.12736999957996886223e-04,7.82421875,0,'unchecked','host',0,0);
INSERT INTO "results" VALUES(12,'gen/hunt-11','gen',1,886066372,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.00067,9.1488600003231113078e-04,7.82421875,0,'','host',0,0);
INSERT INTO "results" VALUES(13,'1','tests',1,NULL,'10159baf262b43a92d95db59','9a92adbc0cee38ef658c71ce',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.014861,2.15589419000025372952e-01,8.625,0,'','host',0,0);
INSERT INTO "results" VALUES(13,'gen/0','gen',1,145694092,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.014974,2.15260682000007363967e-01,8.6328125,0,'','host',0,0);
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
, files_hashed INTEGER NOT NULL DEFAULT 1);
INSERT INTO "runs" VALUES(1,'20261231-072143-2aec','run','run night','{"command": "run", "command_line": "hardcase run night --label first", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": true, "cases": 6, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["plain", "checked", "formatted"], "solvers": ["double.py"], "suite": "night", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 1865164714, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "new", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:43+00:00',9.3859292599995569617e-01,5.57258052000065617903e-01,'finished',1,1);
INSERT INTO "runs" VALUES(2,'20261231-072145-5a69','run','run night','{"command": "run", "command_line": "hardcase run night --label second", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": true, "cases": 6, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["plain", "checked", "formatted"], "solvers": ["double.py"], "suite": "night", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 1932946013, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "new", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:45+00:00',8.54956537000020944105e-01,0.565990706999969,'finished',0,1);
INSERT INTO "runs" VALUES(3,'20261231-072146-f609','grade','grade exam','{"command": "grade", "command_line": "hardcase grade ./exam class --label class", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": true, "own_tests": false, "cases": null, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["./exam"], "solvers": ["class"], "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 1077365785, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "any", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:46+00:00',3.19781763000037244637e-01,3.00350656999967213778e-01,'finished',1,1);
INSERT INTO "runs" VALUES(4,'20261231-072147-97af','grade','grade scored','{"command": "grade", "command_line": "hardcase grade ./scored all.py --score max --cases 3 --label scored", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 3, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["./scored"], "solvers": ["all.py"], "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": "max", "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 1742061367, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "any", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:47+00:00',4.69092431000035503529e-01,2.88122136999959366221e-01,'finished',0,1);
INSERT INTO "runs" VALUES(5,'20261231-072149-8511','grade','grade tanks','{"command": "grade", "command_line": "hardcase grade tanks reference --cases 3 --size 5..8 --label builtin", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 3, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["tanks"], "solvers": ["reference"], "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": 8, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 876596505, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "any", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:49+00:00',3.08352652000053240044e-01,2.92021198000043114006e-01,'finished',0,1);
INSERT INTO "runs" VALUES(6,'20261231-072149-4e47','stress','stress plain','{"command": "stress", "command_line": "hardcase stress ./plain double.py --gen checked/gen.py --cases 6 --label flagged", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 6, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["./plain"], "solvers": ["double.py"], "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": "checked/gen.py", "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 915394529, "keep_going": false, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "any", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:49+00:00',0.573741229999996,4.63167259999977432016e-01,'finished',1,1);
INSERT INTO "runs" VALUES(7,'20261231-072151-b4b4','run','run overflow','{"command": "run", "command_line": "hardcase run overflow --seed 1 --label overflow", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": null, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": 5.0}, "problems": ["./deep"], "solvers": ["overflow.c"], "suite": "overflow", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 1, "hunt_seed": 1, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "new", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:51+00:00',6.06492104899996320455e+00,5.093198509999979251e+00,'finished',1,1);
INSERT INTO "runs" VALUES(8,'20261231-072157-0384','grade','grade plain','{"command": "grade", "command_line": "hardcase grade ./plain slow.py --cases 60 --label unfinished", "folder": "@FOLDER@", "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 60, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "problems": ["./plain"], "solvers": ["slow.py"], "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "format": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "compare": null, "io_files": null, "switches": [], "max_size": null, "score": null, "interactor": null, "passes": null}, "seed": 0, "hunt_seed": 1149634299, "keep_going": true, "drafts": false, "shrink_s": null, "name_pattern": null, "show_inputs": [], "threshold": null, "gate": [], "fail_on": "any", "stop_early": false, "params": [], "keep_outputs": false, "in_rounds": false, "sanitize": "auto"}','{"moves": 0.01, "score": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "score", "cpu", "memory"], "anytime": false}','{"Host": "host", "Processor": "processor", "Workers": "1", "System": "Linux", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-31T07:21:57+00:00',8.05004418999942572554e-01,6.91154625999956806481e-01,'interrupted',130,1);
CREATE TABLE setbacks (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    mistakes TEXT NOT NULL,
    excerpts TEXT NOT NULL,
    PRIMARY KEY (solver, position)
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
    tally TEXT NOT NULL DEFAULT '{}', outcome TEXT NOT NULL DEFAULT '', unmet INTEGER NOT NULL DEFAULT 0, unconfirmed INTEGER NOT NULL DEFAULT 0, git_commit TEXT NOT NULL DEFAULT '', dirty INTEGER NOT NULL DEFAULT 0, site TEXT NOT NULL DEFAULT '', student_id TEXT NOT NULL DEFAULT '', late INTEGER NOT NULL DEFAULT 0, dropped INTEGER NOT NULL DEFAULT 0,  -- totals, so that the history reads no results
    UNIQUE (run, problem, name)
);
INSERT INTO "solvers" VALUES(1,'20261231-072143-2aec','plain','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 2 cases','{}',0,'{"core_set": "174e14f39ffee8918832df42", "cases": 7, "AC": 5, "WA": 2, "core_cases": 5, "core_moves": null, "core_cpu_s": 0.066151, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(2,'20261231-072143-2aec','checked','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 2 cases','{}',0,'{"core_set": "1a3ae3c590a85a66d86b84d0", "cases": 6, "AC": 4, "WA": 2, "core_cases": 4, "core_moves": null, "core_cpu_s": 0.055833, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(3,'20261231-072143-2aec','formatted','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 3 cases','{}',0,'{"core_set": "a9eab70d04c31fdba68ec7b2", "cases": 6, "AC": 3, "WA": 3, "core_cases": 3, "core_moves": null, "core_cpu_s": 0.04083199999999999, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(4,'20261231-072145-5a69','plain','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 2 cases','{}',0,'{"core_set": "174e14f39ffee8918832df42", "cases": 7, "AC": 5, "WA": 2, "core_cases": 5, "core_moves": null, "core_cpu_s": 0.073102, "scored": 0, "mean_score": null}','known failure',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(5,'20261231-072145-5a69','checked','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 2 cases','{}',0,'{"core_set": "1a3ae3c590a85a66d86b84d0", "cases": 6, "AC": 4, "WA": 2, "core_cases": 4, "core_moves": null, "core_cpu_s": 0.061332, "scored": 0, "mean_score": null}','known failure',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(6,'20261231-072145-5a69','formatted','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 3 cases','{}',0,'{"core_set": "a9eab70d04c31fdba68ec7b2", "cases": 6, "AC": 3, "WA": 3, "core_cases": 3, "core_moves": null, "core_cpu_s": 0.050258000000000004, "scored": 0, "mean_score": null}','known failure',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(7,'20261231-072146-f609','exam','ana.py','8701cc05638652e1a599cd5548ed719afdbba679092aec82bf9410036d6dfa20','01f85b36cea532dbf0ad7a33','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"core_set": "7089f951a43a8485c8129f76", "cases": 2, "AC": 2, "core_cases": 2, "core_moves": null, "core_cpu_s": 0.02699, "scored": 0, "mean_score": null}','passed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(8,'20261231-072146-f609','exam','bo.py','d26179c60300f23120355b46cfc4adf6b2cdad4090a53f5cccac2791984118c2','0e9f76da7d07b39255a422e8','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 1 case','{}',0,'{"core_set": "8e5fee5c183146578449d78a", "cases": 2, "AC": 1, "WA": 1, "core_cases": 1, "core_moves": null, "core_cpu_s": 0.013396, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(9,'20261231-072147-97af','scored','all.py','2e1ccf1a19231ebcd7a247c5c6a380db6e68d625a36b7474aead5c93d2d41de9','bd88f096824fd37f0b1d0c5d','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"core_set": "44a61fd54e985fdf492ff8f2", "cases": 3, "AC": 3, "core_cases": 3, "core_moves": null, "core_cpu_s": 0.041128, "scored": 3, "mean_score": 63.666666666666664}','passed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(10,'20261231-072149-8511','tanks','reference','ef7eec3eb8e3eb750aa3841290fc257bee31fbc97883b427d55588c308847702','edcb87feb3823d29198b0039','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"core_set": "f6722059a283748ee4da7458", "cases": 3, "AC": 3, "core_cases": 3, "core_moves": 12, "core_cpu_s": 0.04366899999999999, "scored": 0, "mean_score": null}','passed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(11,'20261231-072149-4e47','plain','double.py','f686413def4dbab4c850e135e973a6a05c0a9c1234748bfb5e5d68c62b0d03d3','1421f11e3a9c0d671a0ea756','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 1 case','{}',0,'{"core_set": "58e3b33596b9a1a04b9f745a", "cases": 5, "AC": 4, "WA": 1, "core_cases": 4, "core_moves": null, "core_cpu_s": 0.030112999999999997, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(12,'20261231-072151-b4b4','deep','overflow.c','697dc9f624f3970a9262c9691474b34cb6a6b81b0af7d204cd424edc83ef23c0','cf9085fc17bf3c952207538b','c','','AC',0,2.0,5.0,1024.0,64.0,'ran','','RE on 1 case','{}',0,'{"core_set": "219919aee324073b358c845b", "cases": 13, "AC": 12, "RE": 1, "core_cases": 0, "core_moves": null, "core_cpu_s": null, "scored": 0, "mean_score": null}','failed',0,0,'',0,'','',0,0);
INSERT INTO "solvers" VALUES(13,'20261231-072157-0384','plain','slow.py','9cc7783af16a88157ca01ab17d33d337f9e810e96fd7dd5627a3e13cdf0503a8','a6ddc8086b93ec00627764eb','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"core_set": "17d3d120678c7942c1cd8ee7", "cases": 2, "AC": 2, "core_cases": 2, "core_moves": null, "core_cpu_s": 0.029835, "scored": 0, "mean_score": null}','passed',0,0,'',0,'','',0,0);
CREATE TABLE written (
    path BLOB NOT NULL,  -- relative within the results folder, and otherwise absolute
    hash TEXT NOT NULL,
    UNIQUE (path, hash)
);
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F696E7075742E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F6F726967696E616C2E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F616E737765722E747874','13c1dc569ae4a0d7f90d8f83');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F696E7075742E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F6F726967696E616C2E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F616E737765722E747874','13c1dc569ae4a0d7f90d8f83');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F696E7075742E747874','53c234e5e8472b6ac51c1ae1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F6F726967696E616C2E747874','53c234e5e8472b6ac51c1ae1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F616E737765722E747874','7de1555df0c2700329e815b9');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38343865303332622F6661696C7572652E6A736F6E','2a1ce8d63b04087aa0e23edc');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F65613534343838652F6661696C7572652E6A736F6E','8482e3b426bff0b65cd737c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6661696C757265732F38373539643538392F6661696C7572652E6A736F6E','03d33a8d969c52db6b6023aa');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F726573756C74732E637376','c968a517b7240c036a03d09c');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F6A756E69742E786D6C','1ea63dc0efbfb4f518ed170a');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F73756D6D6172792E6A736F6E','fe6a2bdc15efcbc509188f1e');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F73756D6D6172792E637376','95dabcca441e1f96c8d22acd');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F73756D6D6172792E6D64','04ba97458ef20dfeedd320c7');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134332D326165632F7265706F72742E68746D6C','0383f1ee3584cf5fd0dc1ca5');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','29b5aa7eb4a64b83b3f94b57');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F696E7075742E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F6F726967696E616C2E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F616E737765722E747874','13c1dc569ae4a0d7f90d8f83');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F696E7075742E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F6F726967696E616C2E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F616E737765722E747874','13c1dc569ae4a0d7f90d8f83');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F696E7075742E747874','53c234e5e8472b6ac51c1ae1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F6F726967696E616C2E747874','53c234e5e8472b6ac51c1ae1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F616E737765722E747874','7de1555df0c2700329e815b9');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38343865303332622F6661696C7572652E6A736F6E','0d9bd64a1a8d0d75b241f0b8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F65613534343838652F6661696C7572652E6A736F6E','9fd91b1a17c1e2baa8cd3f0e');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6661696C757265732F38373539643538392F6661696C7572652E6A736F6E','c03fd06fd7651130376a9f5d');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F726573756C74732E637376','490cfa789f5e0143dde9d387');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F6A756E69742E786D6C','557c4ddade9afc61dfb979ab');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F73756D6D6172792E6A736F6E','1b14818a58699f13886b6313');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F73756D6D6172792E637376','e75333516475219345b1993c');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F73756D6D6172792E6D64','c7c551a381528f7537c78f2b');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134352D356136392F7265706F72742E68746D6C','efce5619832b7f9b53da522f');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','554d8929c7dbaa86ba285a2c');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F696E7075742E747874','7de1555df0c2700329e815b9');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F6F726967696E616C2E747874','7de1555df0c2700329e815b9');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F6F75747075742E747874','10159baf262b43a92d95db59');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F616E737765722E747874','aa67a169b0bba217aa0aa88a');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6661696C757265732F63393539656564632F6661696C7572652E6A736F6E','dfd3b5623e4f7d2450bc8d51');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F726573756C74732E637376','92b091032be77de7d7797a3b');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6772616465626F6F6B2E637376','fd6f28ce660c8995c52f3135');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F6A756E69742E786D6C','b40a7a9020fc6755ecb98df2');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F73756D6D6172792E6A736F6E','c68937f9e2d37c78210a5526');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F73756D6D6172792E637376','e806db9b20bae840ede627ad');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F73756D6D6172792E6D64','142c3848d201ff8204e1df7e');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F666565646261636B2F626F2E70792E68746D6C','80972f48b90dc847bf5a9e99');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F666565646261636B2F616E612E70792E68746D6C','7a5ce71839e33c505852b0f2');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134362D663630392F7265706F72742E68746D6C','f7681085d215539fa3476ad1');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','1ec9a82aa1ea195bb8d0232b');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F726573756C74732E637376','3ca5a02f5d0da131e97875d8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F6772616465626F6F6B2E637376','9d02bee8915fb9e075e4f3f0');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F6A756E69742E786D6C','0105c095af9d15d7d2834d15');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F73756D6D6172792E6A736F6E','a8e334a55a5242639b250c59');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F73756D6D6172792E637376','1c4f18a4b9b71ce78e3ad458');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F73756D6D6172792E6D64','60cd4314a60bb28410c868e4');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F7265706F72742E68746D6C','42f6fc9f784e392ffac339f3');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134372D393761662F6C6561646572626F6172642E68746D6C','2e494fe90d48ed2a16e9fd8d');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','97bc34e4e1c313e32f1c926f');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F726573756C74732E637376','cd0a56e22d4afc1a16133027');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F6772616465626F6F6B2E637376','85a60ef03948d1f58a83ecfb');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F6A756E69742E786D6C','5eef19f56d7c224733c9b706');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F73756D6D6172792E6A736F6E','1c827ad75bdf8fea44f55dbd');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F73756D6D6172792E637376','5fc3ee0c0eca77d52ec3bd04');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F73756D6D6172792E6D64','26c22abf2fd64fcb989dfa93');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F666565646261636B2F7265666572656E63652E68746D6C','cc203c26e2724f1157a87bc1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D383531312F7265706F72742E68746D6C','138021afdb6924641cebd043');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','905dd315e3b125ffd0466eb1');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F696E7075742E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F6F726967696E616C2E747874','a5331f18877e9e1543361e44');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F6F75747075742E747874','4355a46b19d348dc2f57c046');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F616E737765722E747874','13c1dc569ae4a0d7f90d8f83');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6661696C757265732F38343865303332622F6661696C7572652E6A736F6E','07e6c64b34e8d1c63c89995b');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F726573756C74732E637376','e1244e9c17b47f3bc5bad6a8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F6A756E69742E786D6C','0edec8ed4d1750391c5882fd');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F73756D6D6172792E6A736F6E','1a4c279c073cacdc59cc0857');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F73756D6D6172792E637376','eaecb2b40279f5f493649d00');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F73756D6D6172792E6D64','2e33a34d53f0e7c706bbbee2');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323134392D346534372F7265706F72742E68746D6C','6efd1071c978382e5f1458cd');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','8bd7ac496a83e8f15603e09e');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6661696C757265732F34333039313361372F696E7075742E747874','ce3238bf88811a6ee196eda8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6661696C757265732F34333039313361372F6F726967696E616C2E747874','ce3238bf88811a6ee196eda8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6661696C757265732F34333039313361372F6F75747075742E747874','ce3238bf88811a6ee196eda8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6661696C757265732F34333039313361372F7374646572722E747874','e3b0c44298fc1c149afbf4c8');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6661696C757265732F34333039313361372F6661696C7572652E6A736F6E','c1bc57705b34d2a6809a45c5');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F726573756C74732E637376','5a1378017958b4a5cef6d195');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F6A756E69742E786D6C','89d01a0dfffad020be19c481');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F73756D6D6172792E6A736F6E','7a058f233fb1e84a3e00a133');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F73756D6D6172792E637376','d3adba0151d42b9db855d9ba');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F73756D6D6172792E6D64','010b0e5827936b188fa78782');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135312D623462342F7265706F72742E68746D6C','39dd54b5081a1581470290f8');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','7c2419a802dbf069643af13e');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F726573756C74732E637376','60489b3080b5d8ba07e4cefd');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F6772616465626F6F6B2E637376','ecdf394ab54ef11b685274f3');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F6A756E69742E786D6C','59eec1f76d9aa3bd53f52897');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F73756D6D6172792E6A736F6E','1f29fa3986a63e0c2fb9b020');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F73756D6D6172792E637376','524eb98811e53dc2917d051d');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F73756D6D6172792E6D64','6fc4051172b8a6b5222b4ff4');
INSERT INTO "written" VALUES(X'72756E732F32303236313233312D3037323135372D303338342F7265706F72742E68746D6C','85f217bdb5b62321d33465f7');
INSERT INTO "written" VALUES(X'696E6465782E68746D6C','1252470aa7920c5455253c52');
CREATE UNIQUE INDEX each_case_once ON results (solver, position);
CREATE INDEX failed ON results (solver, symptom) WHERE symptom != '';
CREATE INDEX written_by_hash ON written (hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',8);
INSERT INTO "sqlite_sequence" VALUES('solvers',13);
COMMIT;
PRAGMA user_version = 2;
PRAGMA application_id = 1751216740;
