-- Runs that release d07f0aa finished, as SQLite dumps them.
-- @FOLDER@ stands for the folder of folder.toml.
BEGIN TRANSACTION;
CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES('4fa34218bda49cc8f6cf1586',X'780165914D8FD3301086EFF915239FEC6E1AA9027158094EBB0724B880B89084CA699DAEA93F22DB591A45FDEFCCD8A0A56C243BB667FCBECF8C57A65C0A0BBB0776F0C6E8A38ACDB4B01AD8A88D8A78DEB6FF45DEEEDEF53D251879CA0979E3839509D3771831D29D667952B85DD9306B73241DB64E4B7AF2EE4AEADB8F79FE9A674BF3B4EC0FDE4EE84ABB35FA391C54BC325277D29218E69000C5FD9CF67EDC5B657DA1FFD176DDAFA6DF7CCE278F21F8D07543B3E9BA88E33BDD09B37BC5B1E6F28B4B94764277F209DA255EC634272E04DCC14E90489CC7515F4A67D89F56E1EF4DE68C8B4BF2724BFAAC42D408FDAA03DBBF91FE7AAD1CBC877FFDAA24DD39E2619B6684E2564EC4536352066AE264348109187D803D9E43C0B62BEE445F59FFACF2E5BEA2A8BCE858031FE4E15C537A7A1294AFDC6C559049F196B36F54DC031398C73ED1FA0B13BDB8AF003F143EAB23C244BCAB8E9C135C4BAAF8382832A85030CABA068ADF3AE4726AECA1C88A4475F2D2A09BD14EBDA8DC60155FBA553888A59476878D19D95AFCAEB0E6A2408F59143E008982325101158DCF0B1B9043E4E409DB1C16557965D639D6FCF4DAF136A6C08D723C7B086CC526AF7A84FE0DF2F8FD9C');
INSERT INTO "blobs" VALUES('5e5510786be7533e6390a1cb',X'780185924D6BDC301086EFFE15422769E335092D1402BDB587427349E8A5B6BB687765AFBAFA30FA48D718FFF7CE485B9A104A0D96AD99D1FB3E33F642A58D7EA6F7847A359E6233CDB42674505A0608B6EDCBF0FB0FB77D8F592DC69CCD1BE78D88507B07192DEC98C42861BBD07D52FA88227499E678727645E9ED97BC3EE5D5E03ACDBB83331358E26E092EF9830C2B45752B0C8A410D0A60DEA5B873C3CE48E30AF78FB6EB7E35FDE621473E7BEF7CD7ED9B4DD705B8BFE3199FEC1B8E25375E5C823013B8A38F5736B2724F2932CEC90DB9E32812D230A84B190BBDCE091EEF3267986D1497D7A4CFD20705D06F26B0FD93E9D7B5B2E42379E9574561CF01826D4C00C58C9890A786A20CD484492B04E364709EEC204E3C8C5D32CBFBCAB867990FF71566C545859AB0BD389C6B2C8F278EF5D22623BD8892B5F4DB276CEEEB23EDF97D45E002B1B33C02805621B2BFA5018ECB2363B14555F838AA10A89AC4D7A2B9831AC6C6F3925591667442038D5656D60410F6D2679CE258DC91A03471032318E852EA56B26013F0B9C8A628906DD6E3FF5797386E202F36D72EFFED93C7743542623042625E957F837696363F9DB2AC0DD1332D2DCBBCD8EC26BFF59C57BF017F560B58');
INSERT INTO "blobs" VALUES('7d7f4f2b53029dc88c64dbf7',X'78016550BB6EC3300CDCF31582A6386D9C1AEDD4BD43874CD96AB986E2CA8E00EB01516A2308FEF78A723B041948813CF2EEC44485F62ED2574207C7E122A0B6913E123ACA59406EB7ED2DD0BC741DC2339F0A5C0AE314F779B8C9C8CCF514F8247299E839C8F90B5968B2D15F8C5E907BFF5EF2A96485D9C67E30CA664DAC1298E006010B4576CD1592E5192440DC04DF9BB1574299D5FA67CBD84FDDED8EA5F3E69C718C9DEB1D6390E303775CD0773E52F9FBAA025CD9AC8E3A4E6ABF5DC306BFAD2AF2409A0A49208CA3BCAE77A17F87CACF73F109517B7EBD75FA2D1CC86CFAEE02FB7FA45B96CDAAD890C3813C559B5FC2347D0D');
INSERT INTO "blobs" VALUES('183649dae22b9fa855500e80',X'780133E73254300162432036E63252300262432E6330DF880B0041400421');
INSERT INTO "blobs" VALUES('31d978cd4938b617e8018afb',X'78013336E4325270E132866273200DC32640360C9B02D9C8D80CC847C6A60A41403E049B0069103647C2C640360C1B02D9300C0022E914E4');
INSERT INTO "blobs" VALUES('e3b0c44298fc1c149afbf4c8',X'7801030000000001');
INSERT INTO "blobs" VALUES('2f6c41ad6971390ceac77828',X'7801B3E0325130E5325230E73254B0E0B200623305232E7305432E5320DB04280E0056D804E6');
INSERT INTO "blobs" VALUES('1b634c7d2090f257e0ed18d2',X'78012DCCB10E82301485E1BD4F71C2040911598971529FC0C981A4941BBDB1F492DB6A82439F5D24AE5FCEF9AF6A1D0DD63D514E1213941C850467BD87B731559D012EEC0985531B1F1477F352D4F01C086D0D0E384C32BE3C1DD721302B8754B6681AECAB4D7E0AE4DCF7399B1BA99CF8CD91259C5545BBB590E84E8AF1CF10C556140C0B3EEBC17C0100BE3537');
INSERT INTO "blobs" VALUES('354e627fd682113db64beb3d',X'780105C1370100000CC0A03F2A62A1DBBFB3C2711EEB320E6D53166912060F43E80440');
INSERT INTO "blobs" VALUES('ee317b4015d3882a2beeef5b',X'780165514D4FC3300CBDF7575839AD6C547C481C903872E0C0094EAC63A45BDA466A3E1427B0AADA7FC74E87D0B44A71633FFBF9D99984B2318CE21104BAA1F2A3588168F5A09042EBF57FF0EEE16EB3616C905DC6B2E3829191326F0919A4ED92EC14B99368921EF64C21263FC6DED923135FBF64FB96AD61EBC7EDCE194F0DD99BD0A5B0537814CC6EA56132CA6102C65D8A5BD76E8D326ED6FCB9AEEB9F6A73F59A23CF21B850D74D7555D748E7836B42B2173AA63CF4DC05A5F1D49DFB046DE3623E3EC54559C2126E4B26C1D4B6FA302F459CB644BFFBAC13471BE5E15CE9B70AA849F4C506AEFF90CDF1580821DE7B05244181B6E0AC022F112B7889D04B04094DEA56F0D3EB5D0F5FBD0CFB9D44CA8F41214205F3937D41ABED1E2B622B0A0B4F44C563CC23148DC2483165F7DA76DB5E0545DE4DD1BA0036994605EE6CA4E7C15774CF6515FA41F3061E0BA0EFBCD8C8C3622E5D9D21CB1361996B4E7D3999AF67A96531EF9A81B2F80552ACCB89');
INSERT INTO "blobs" VALUES('f71fb44700870eacb3419d81',X'780133E1D2353150D035B654D0B5B050D03534E102001CC00302');
INSERT INTO "blobs" VALUES('78b5546e01728a2fb0b59cac',X'7801D33534E1020001BD009D');
INSERT INTO "blobs" VALUES('9a271f2a916b0b6ee6cecb24',X'780133E00200006C003B');
INSERT INTO "blobs" VALUES('cf1f2f9e36e5c80e0d1b261d',X'780133E4D235E40200021500A4');
INSERT INTO "blobs" VALUES('ee3aa64bb94a50845d5024cd',X'7801D335E4020000F60069');
INSERT INTO "blobs" VALUES('373f156c17cd4fd1bbf406dd',X'78016552C18E9B3010BDFB2BA63E414A90A2DDD34A39B6D21E7AEAAD81661D18C00AD8966D9AD028FFDE19B35D75BB966CF0BCE7378F876F124DF48B7C02D97BC47629DD220B909D1E3150F57078577F7C7CA86B8647D527386DAC9F5424F28E9051997E563DD2F6264FB31E5B569137B7C4C19A3B6B6F9FD3FA3DAD13AF6E39367672D49377B76067DF60B84B56376A6231E2B000E3768E47DB1D279CECEAFCE7A1AA2E65BDF9962A5FBCB7BEAA4EE5A6AA02CD1F7CC6CFE6838F5BFAF4B54B5093A3EEDCC76B13B375BA3966790E9F6197B34898BB4E5FD75CE46B50F478483EC362A2BABE77FA0B7DD064FA4302DBBF487DBF0B29E5D751BB0071401895EF3144987470A36AB005A74CA3CE08D12642B4AE00655ADE1868EDC530A26380C42F85788E30A8000A4E735FC065D0CD002F83F26DA30242881E039157D540FEE1EDCFBF40A74D1B4AB62484813DFC9B83085135672A8E3AC46C528E532A8892622AC9AFE6B872D1A5AFD9C3A1169DF510F46F241678BA1A989982EFC976973F09A0D1A28B036926ED92BAE335E30329F5C4D0DD2BE913B10859CFF159163FB3721229FE439991540F4FE79A3A78E4D0B1CDDE8A79D2671E8FE4BA54CEA169B3732ED68B30A2C9129217B0492FD407DD5E5646E6E20F77790272');
INSERT INTO "blobs" VALUES('eb89376776d7587133609459',X'780133E2325230E4020002F800CA');
INSERT INTO "blobs" VALUES('16db82ab17793aba9e0a9e03',X'780133E232E432E2020002B400B4');
INSERT INTO "blobs" VALUES('61e0c1fc104d8fe59fdd5316',X'780133E532543004622320360662132036E5020023620306');
INSERT INTO "blobs" VALUES('f3c0626b5d511d0cbc0cbdfb',X'78013334E0325470E13202626320360162643E8C0DA20193BC06AC');
INSERT INTO "blobs" VALUES('fa3ba71374cb48bc518b664b',X'780133E5325230E63256300262106DC26502A40123EA0310');
INSERT INTO "blobs" VALUES('87688288b25e47cd3e18c04b',X'7801B3E032540802632385502E10365170016353051F2E10060062C40599');
INSERT INTO "blobs" VALUES('b7151cc0e792d23c35501788',X'780133E33254300462232E23206DAA60C665A6600AC4665C0031A203A7');
INSERT INTO "blobs" VALUES('fe63cf9d1b6aacd577457daa',X'7801B3E03252080262172E63300EE232510805621F2E53300EE502006164059D');
INSERT INTO "blobs" VALUES('a81440b2efcf223a33631ae1',X'7801B3E0B25030523057305530563051305330E402001B8202D1');
INSERT INTO "blobs" VALUES('0ada1d97131a6dc857396384',X'78013334E132E4B2E032E332E7320692865CA6401A24660CC4465C003FD203CF');
INSERT INTO "blobs" VALUES('f6ae71034f721648398ce473',X'78016550BB4EC43010ECEF2B2C57C991448A100D12E515145474C421720E2767C92FF9011745F977761D904057EC5A3B63CF8C77A5C244BFD04742BD9C2FB1710BAD089DA41201C0AEFB0B3FB47D8FA4E27326F360BDE611AEB6C0286EE6C46701E34AC724D5076AD0D52DF162CD86CAF573EEAFB96BEC6E19CE563B70C4690D36F9B3081B4575C3358AC11D1440DEA638D869D042DB3DF67BC7D857D31F5F3272F2DE7AC6C6E6C858807AC3373E999B1C6BFEF7EE12B876E08E3E5E9A58ECE5522CCA92DC91B6449190A6495EF7ADD09F35C1719F7386C5447EFD9FF453F82021F4CD06EA5FA6DFB603AFC8489E88E60E6D2B224DF66D825312FD0F7B243E8682939A8C807C031AC08718');
INSERT INTO "blobs" VALUES('9438805e6ec927cd693bc801',X'78016550BB4EC43010ECF31596ABE448221D4814489414145474C421720E27588A1FF22324B2F2EF786D28E08A5D7B77D633E30D98496776FC80B0F566E52BB3ADDE718DF0C4176663BFEBFE21F7B77D0FF842E784A74219415D9C3E4764A172F67466B10C78F47CF9001A1CF4EE3E953C80BC794EF935650159EFC345091D45A10A56797361F6C0C02EA900B2380304802BEF06350D820995CDBF77847CB5FDE925759E8C518690B13D116263BCC11BE3E5958F907E9F552C153AAA838EE1D29539B4776555A11B74AE80C4FA69E25B5E0CFED9543CEE924FBB4B47B7BF4E57662C8FA6AF36D0FC22FD7114B446237A44826A90AD119749B7B57AE1A05F644B826E258C56A84182CB7CAF8A6FE4D38CEC');
INSERT INTO "blobs" VALUES('a9cb91c2b577ec6e6c6ec589',X'78016550BB6EC3300CDCFD1582A638B50D042D3A14E8D8A143A66CB55C434E6457805ED0A38D20F8DF2BCAED10642005F2C8BB131366CADB885F10767C51ECD299881B84672E98CBDDBEBFE93F3D0F03A0822E052D85B692FA3C7BC888A06A097461B94C780A5C5C80042713FD97562B50B7EF259F4A96904D1CCF5A9A2C0955723AD833732B0676452590E51920005C073FEA79944CEACDF8674FC84F37EC8FA5F366ADB6844CDD9E1097E303766C50773E52F9F9A6E2A834591D742C577EB785097E57D7E8011D6A2071619EF9753B0BFEBB537E1E8B4F1795A7D75BA7DFCC3A9E4DDF5DA0FD478675AD688326F48A243520DB20AE8A6EE78CE0A05F6D96286AD15457BFB0CC864D');
INSERT INTO "blobs" VALUES('8b2400d87bdbae9842fb0f3a',X'7801335530E6020001A80093');
INSERT INTO "blobs" VALUES('53c234e5e8472b6ac51c1ae1',X'780133E202000070003D');
INSERT INTO "blobs" VALUES('27437c969e25c7e713214e32',X'780133563034E00200028100BF');
INSERT INTO "blobs" VALUES('10159baf262b43a92d95db59',X'780133E70200007A0042');
INSERT INTO "blobs" VALUES('71f24bf62be4ee171b9cf3b8',X'7801D335E702000102006F');
CREATE TABLE efforts (
    solver INTEGER NOT NULL REFERENCES solvers (id) ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    cases INTEGER NOT NULL,
    seconds REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (solver, strategy)
);
INSERT INTO "efforts" VALUES(4,'random draws',5,5.11793631000045934342e-01,'size 3..11');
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
INSERT INTO "failures" VALUES(1,'WA/illegal_move/collision','c46cb276','longest_answer/0','longest_answer',571202248,3,7,'183649dae22b9fa855500e80','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',7,'183649dae22b9fa855500e80','','31d978cd4938b617e8018afb','e3b0c44298fc1c149afbf4c8',2,1,31,31,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[2, 7, 3, 1, 0, 0, 0], [5, 4, 0, 0, 0, 0, 0], [6, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','',2,0,0);
INSERT INTO "failures" VALUES(3,'RE/ZeroDivisionError/print(1 // 0)','519099d2','solved/0','solved',142462008,1,7,'354e627fd682113db64beb3d','','RE','ZeroDivisionError','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',7,'354e627fd682113db64beb3d','','e3b0c44298fc1c149afbf4c8','1b634c7d2090f257e0ed18d2',NULL,NULL,NULL,NULL,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[7, 0, 0, 0, 0, 0, 0], [0, 6, 0, 0, 0, 0, 0], [0, 0, 5, 0, 0, 0, 0], [0, 0, 0, 4, 0, 0, 0], [0, 0, 0, 0, 3, 0, 0], [0, 0, 0, 0, 0, 2, 0], [0, 0, 0, 0, 0, 0, 1]], "steps": [], "bad": null, "wrong": [], "goal": null}','','','','',5,0,0);
INSERT INTO "failures" VALUES(4,'WA/wrong_answer/','e0b07bbf','gen/hunt-4','gen',824980836,NULL,5,'f71fb44700870eacb3419d81','78b5546e01728a2fb0b59cac','WA','wrong_answer','token 1: expected ''-1'', found ''0''',2,'cf1f2f9e36e5c80e0d1b261d','ee3aa64bb94a50845d5024cd','9a271f2a916b0b6ee6cecb24','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','shrunk from size 5 to 2 in 28 runs',1,0,0);
INSERT INTO "failures" VALUES(5,'WA/over_bound/','6b868cf0','shuffled/0','shuffled',364169578,0,2,'eb89376776d7587133609459','','WA','over_bound','2 moves, and the bound is 1',2,'eb89376776d7587133609459','','16db82ab17793aba9e0a9e03','e3b0c44298fc1c149afbf4c8',NULL,NULL,2,1,NULL,'','','','not shrunk',1,0,0);
INSERT INTO "failures" VALUES(7,'WA/illegal_move/collision','c46cb276','longest_answer/0','longest_answer',571202248,3,7,'183649dae22b9fa855500e80','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',7,'183649dae22b9fa855500e80','','31d978cd4938b617e8018afb','e3b0c44298fc1c149afbf4c8',2,1,31,31,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[2, 7, 3, 1, 0, 0, 0], [5, 4, 0, 0, 0, 0, 0], [6, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','',2,0,0);
INSERT INTO "failures" VALUES(8,'WA/illegal_move/collision','e9b8bcf5','longest_answer/0','longest_answer',571202248,6,7,'183649dae22b9fa855500e80','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',7,'183649dae22b9fa855500e80','','31d978cd4938b617e8018afb','e3b0c44298fc1c149afbf4c8',2,1,31,31,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[2, 7, 3, 1, 0, 0, 0], [5, 4, 0, 0, 0, 0, 0], [6, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','',1,0,0);
INSERT INTO "failures" VALUES(10,'WA/over_bound/','6d9b482e','shuffled/3','shuffled',642383861,3,8,'a81440b2efcf223a33631ae1','','WA','over_bound','14 moves, and the bound is 13',8,'a81440b2efcf223a33631ae1','','0ada1d97131a6dc857396384','e3b0c44298fc1c149afbf4c8',NULL,NULL,14,13,NULL,'','','','',1,0,0);
INSERT INTO "failures" VALUES(13,'WA/wrong_answer/','4b5ac0c7','secret/swapped','secret',NULL,1,2,'27437c969e25c7e713214e32','10159baf262b43a92d95db59','WA','wrong_answer','token 1: expected ''7'', found ''-7''',2,'27437c969e25c7e713214e32','10159baf262b43a92d95db59','71f24bf62be4ee171b9cf3b8','e3b0c44298fc1c149afbf4c8',1,NULL,NULL,NULL,NULL,'','','','',1,0,1);
INSERT INTO "failures" VALUES(15,'WA/illegal_move/collision','c46cb276','longest_answer/0','longest_answer',571202248,3,7,'183649dae22b9fa855500e80','','WA','illegal_move','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',7,'183649dae22b9fa855500e80','','31d978cd4938b617e8018afb','e3b0c44298fc1c149afbf4c8',2,1,31,31,'{"kind": "board", "size": 7, "rows": [1, 2, 3, 4, 5, 6, 7], "columns": [1, 2, 3, 4, 5, 6, 7], "cells": [[2, 7, 3, 1, 0, 0, 0], [5, 4, 0, 0, 0, 0, 0], [6, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0]], "steps": [{"move": 1, "line": 2, "text": "tank 2 moves down", "source": [0, 0], "target": [1, 0], "changes": []}], "bad": 0, "wrong": [], "goal": null}','','','','',2,0,0);
CREATE TABLE labels (
    label TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "labels" VALUES('builtin','20261225-125859-e8de');
INSERT INTO "labels" VALUES('folder','20261225-125907-96dd');
INSERT INTO "labels" VALUES('module','20261225-125913-df6f');
INSERT INTO "labels" VALUES('compare','20261225-125915-175b');
INSERT INTO "labels" VALUES('suite','20261225-125917-4c49');
INSERT INTO "labels" VALUES('package','20261225-125920-6d16');
INSERT INTO "labels" VALUES('mended','20261225-125923-0e0b');
INSERT INTO "labels" VALUES('broken','20261225-125925-fe1e');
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
INSERT INTO "problems" VALUES('20261225-125859-e8de','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','c256bb358c57a9cf5346a901','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125907-96dd','subarray','./subarray','@FOLDER@/subarray','38089b7c379603c967db55c0b3fcc7f32030c89ea4df3824e5b28ee88daf3ae1','c2c8de2827a70ccf72e8ebe9','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125913-df6f','pancakes','pancakes.py','@FOLDER@/pancakes.py','7728dabf3050d5466beffa162cef92d7328362866b608f06d07039b8b9b53430','2edab1707681ade53ea87936','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125915-175b','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','c256bb358c57a9cf5346a901','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125917-4c49','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','b8fb64002f792d9b1c20a1b9','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125917-4c49','subarray','subarray','@FOLDER@/subarray','38089b7c379603c967db55c0b3fcc7f32030c89ea4df3824e5b28ee88daf3ae1','c9a3eaded8ef7553e280fbcb','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125917-4c49','pancakes','pancakes','@FOLDER@/pancakes.py','7728dabf3050d5466beffa162cef92d7328362866b608f06d07039b8b9b53430','9c37052a17de3ab69a1d0a17','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125920-6d16','distance','distance','@FOLDER@/distance','54dda74934db4d61e108f6dfbe48e63da1502bd274c1b35cd650314a1e20bf82','26bb5d14658361e1fe19afd3','{}',NULL,NULL,'{"slowest_accepted_s": 0.015767999999999997, "fastest_too_slow_s": null, "lowest_s": 0.07884, "highest_s": null, "stopped": false, "derived": false}');
INSERT INTO "problems" VALUES('20261225-125923-0e0b','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','c256bb358c57a9cf5346a901','{}',NULL,NULL,NULL);
INSERT INTO "problems" VALUES('20261225-125925-fe1e','tanks','tanks','tanks','8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9','c256bb358c57a9cf5346a901','{}',NULL,NULL,NULL);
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
INSERT INTO "results" VALUES(1,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.015599,3.71638469999879816896e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(1,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.01555,4.04484859999456602963e-02,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(1,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.015,3.38740779999966434843e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(1,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.015316,4.15421369999648959492e-02,8.7265625,0,'','vm');
INSERT INTO "results" VALUES(1,'corner_block/0','corner_block',7,452460224,'','',0,4,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 5 moves down onto tank 4 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.015714,3.03657599999951344216e-02,8.68359375,0,'','vm');
INSERT INTO "results" VALUES(2,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.015229,3.54875440000341768609e-02,8.80078125,0,'','vm');
INSERT INTO "results" VALUES(2,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.014858,2.91255640000258608779e-02,8.78515625,0,'','vm');
INSERT INTO "results" VALUES(2,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.015135,3.21726879999459924874e-02,8.859375,0,'','vm');
INSERT INTO "results" VALUES(2,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'AC','','','',31,31,31,NULL,0.014823,2.99208660000545023649e-02,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(2,'corner_block/0','corner_block',7,452460224,'','',0,4,'AC','','','',31,31,31,NULL,0.015264,3.5263765000024704932e-02,8.765625,0,'','vm');
INSERT INTO "results" VALUES(3,'uniform/0','uniform',8,272883192,'','',0,0,'RE','ZeroDivisionError','RE/ZeroDivisionError/print(1 // 0)','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',NULL,NULL,NULL,NULL,0.016211,4.97039310000104705977e-02,8.51953125,0,'','vm');
INSERT INTO "results" VALUES(3,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'RE','ZeroDivisionError','RE/ZeroDivisionError/print(1 // 0)','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',NULL,NULL,NULL,NULL,0.015694,3.68689140000242332462e-02,8.45703125,0,'','vm');
INSERT INTO "results" VALUES(3,'solved/0','solved',7,142462008,'','',0,1,'RE','ZeroDivisionError','RE/ZeroDivisionError/print(1 // 0)','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',NULL,NULL,NULL,NULL,1.53769999999999983086e-02,3.23765100000059646845e-02,8.44921875,0,'','vm');
INSERT INTO "results" VALUES(3,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'RE','ZeroDivisionError','RE/ZeroDivisionError/print(1 // 0)','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',NULL,NULL,NULL,NULL,0.015702,3.45632799999862072581e-02,8.45703125,0,'','vm');
INSERT INTO "results" VALUES(3,'corner_block/0','corner_block',7,452460224,'','',0,4,'RE','ZeroDivisionError','RE/ZeroDivisionError/print(1 // 0)','ZeroDivisionError: integer division or modulo by zero (crashes.py:1: print(1 // 0))',NULL,NULL,NULL,NULL,0.015931,0.0376529139999775,8.44140625,0,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-0','gen',9,224675469,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.017478,3.66265089999728843395e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-1','gen',7,803686522,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.001297,4.07572199998185169533e-03,7.53125,1,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-2','gen',11,235172656,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.017566,3.62583289999633961997e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-3','gen',3,410049086,'','',0,NULL,'AC','','','',NULL,NULL,NULL,NULL,0.00146,4.91168000002062399289e-03,7.515625,1,'','vm');
INSERT INTO "results" VALUES(4,'gen/hunt-4','gen',5,824980836,'','',0,NULL,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''-14'', found ''0''',NULL,NULL,NULL,NULL,0.017232,4.18641300000217597698e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(5,'shuffled/0','shuffled',2,364169578,'','',0,0,'WA','over_bound','WA/over_bound/','2 moves, and the bound is 1',2,1,NULL,NULL,0.017449,3.77685610000071392278e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(6,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.017345,3.81729800000130126136e-02,8.81640625,0,'','vm');
INSERT INTO "results" VALUES(7,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.01677,0.0353160619999926,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(7,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,1.64899999999999977151e-02,2.0977234999975280516e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(6,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.016455,2.69522479999864117417e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(7,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.016061,2.18822520000117037852e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(6,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,0.017328,4.19403239999951438221e-02,8.82421875,0,'','vm');
INSERT INTO "results" VALUES(6,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'AC','','','',31,31,31,NULL,0.016168,2.40711970000120345503e-02,8.80078125,0,'','vm');
INSERT INTO "results" VALUES(7,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.016836,2.42103670000233250902e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(7,'corner_block/0','corner_block',7,452460224,'','',0,4,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 5 moves down onto tank 4 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,1.93869999999999979845e-02,4.790758300003972181e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(6,'corner_block/0','corner_block',7,452460224,'','',0,4,'AC','','','',31,31,31,NULL,1.70139999999999978752e-02,3.38869430000272586767e-02,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(8,'samples/3','samples',6,NULL,'b7151cc0e792d23c35501788','fe63cf9d1b6aacd577457daa',0,2,'AC','','','',8,8,8,NULL,0.017102,5.5978938000009748066e-02,8.6328125,0,'','vm');
INSERT INTO "results" VALUES(8,'samples/1','samples',5,NULL,'61e0c1fc104d8fe59fdd5316','f3c0626b5d511d0cbc0cbdfb',0,0,'AC','','','',10,10,10,NULL,0.017547,5.46001329999512563517e-02,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(8,'samples/2','samples',5,NULL,'fa3ba71374cb48bc518b664b','87688288b25e47cd3e18c04b',0,1,'AC','','','',8,8,8,NULL,1.5567999999999998506e-02,2.45568180000077518343e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(8,'uniform/0','uniform',8,272883192,'','',0,3,'AC','','','',11,11,11,NULL,0.014827,2.30341420000286234426e-02,8.6875,0,'','vm');
INSERT INTO "results" VALUES(8,'nearly_solved/0','nearly_solved',8,883756392,'','',0,5,'AC','','','',1,1,1,NULL,1.55509999999999988518e-02,2.55514830000151960121e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(8,'solved/0','solved',7,142462008,'','',0,4,'AC','','','',0,0,0,NULL,1.48689999999999985375e-02,2.55516130000046359782e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(8,'longest_answer/0','longest_answer',7,571202248,'','',0,6,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.014841,2.15157650000037392601e-02,8.703125,0,'','vm');
INSERT INTO "results" VALUES(9,'gen/0','gen',4,145694092,'','',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.015531,2.32285970000134511792e-02,8.67578125,0,'','vm');
INSERT INTO "results" VALUES(9,'gen/1','gen',6,376918726,'','',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.014384,2.62036949999924217991e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(9,'gen/2','gen',9,28441470,'','',0,2,'AC','','','',NULL,NULL,NULL,NULL,0.014235,2.19480260000182170188e-02,8.703125,0,'','vm');
INSERT INTO "results" VALUES(9,'gen/3','gen',8,444610645,'','',0,3,'AC','','','',NULL,NULL,NULL,NULL,1.461799999999999905e-02,2.33914820000222789531e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(10,'shuffled/3','shuffled',8,642383861,'','',0,3,'WA','over_bound','WA/over_bound/','14 moves, and the bound is 13',14,13,NULL,NULL,0.019059,3.23712999999656858562e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(10,'shuffled/2','shuffled',7,1072670313,'','',0,2,'AC','','','',6,11,NULL,NULL,0.016077,2.50196559999835699272e-02,8.703125,0,'','vm');
INSERT INTO "results" VALUES(10,'shuffled/1','shuffled',6,264115985,'','',0,1,'AC','','','',8,9,NULL,NULL,0.016006,2.91621030000328573805e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(10,'shuffled/0','shuffled',5,496490985,'','',0,0,'AC','','','',4,7,NULL,NULL,0.01579,2.25401060000081088219e-02,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(11,'secret/swapped','secret',2,NULL,'27437c969e25c7e713214e32','10159baf262b43a92d95db59',0,1,'AC','','','',NULL,NULL,NULL,NULL,1.57679999999999972959e-02,5.75828249999972285877e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(11,'sample/1','sample',2,NULL,'8b2400d87bdbae9842fb0f3a','53c234e5e8472b6ac51c1ae1',0,0,'AC','','','',NULL,NULL,NULL,NULL,0.01503,4.08812580000130765256e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(12,'secret/swapped','secret',2,NULL,'27437c969e25c7e713214e32','10159baf262b43a92d95db59',0,1,'AC','','','',NULL,NULL,NULL,NULL,0.015909,2.09945980000156851019e-02,8.80078125,0,'','vm');
INSERT INTO "results" VALUES(12,'sample/1','sample',2,NULL,'8b2400d87bdbae9842fb0f3a','53c234e5e8472b6ac51c1ae1',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.68369999999999978013e-02,2.68644440000116446753e-02,8.6875,0,'','vm');
INSERT INTO "results" VALUES(13,'secret/swapped','secret',2,NULL,'27437c969e25c7e713214e32','10159baf262b43a92d95db59',0,1,'WA','wrong_answer','WA/wrong_answer/','token 1: expected ''7'', found ''-7''',NULL,NULL,NULL,NULL,1.83979999999999976889e-02,0.0314717140000198,8.6953125,0,'','vm');
INSERT INTO "results" VALUES(13,'sample/1','sample',2,NULL,'8b2400d87bdbae9842fb0f3a','53c234e5e8472b6ac51c1ae1',0,0,'AC','','','',NULL,NULL,NULL,NULL,1.8446999999999998121e-02,3.13142279999851780303e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(14,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.021252,4.80641959999843493278e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(14,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,0.022313,4.81711470000050212547e-02,8.83203125,0,'','vm');
INSERT INTO "results" VALUES(14,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,1.77249999999999977018e-02,2.79635450000341734266e-02,8.79296875,0,'','vm');
INSERT INTO "results" VALUES(14,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'AC','','','',31,31,31,NULL,0.016963,3.00439260000189278798e-02,8.859375,0,'','vm');
INSERT INTO "results" VALUES(14,'corner_block/0','corner_block',7,452460224,'','',0,4,'AC','','','',31,31,31,NULL,0.016226,2.58327600000143320357e-02,8.76953125,0,'','vm');
INSERT INTO "results" VALUES(15,'uniform/0','uniform',8,272883192,'','',0,0,'AC','','','',11,11,11,NULL,0.015799,0.0368156440000007,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(15,'nearly_solved/0','nearly_solved',8,883756392,'','',0,2,'AC','','','',1,1,1,NULL,1.55489999999999985863e-02,3.32185489999687888484e-02,8.64453125,0,'','vm');
INSERT INTO "results" VALUES(15,'solved/0','solved',7,142462008,'','',0,1,'AC','','','',0,0,0,NULL,1.55189999999999980739e-02,0.035011671999996,8.70703125,0,'','vm');
INSERT INTO "results" VALUES(15,'longest_answer/0','longest_answer',7,571202248,'','',0,3,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 2 moves down onto tank 5 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.015998,3.06451339999966876348e-02,8.78515625,0,'','vm');
INSERT INTO "results" VALUES(15,'corner_block/0','corner_block',7,452460224,'','',0,4,'WA','illegal_move','WA/illegal_move/collision','move 1 (line 2): tank 5 moves down onto tank 4 at (2, 1) (allow_collisions = true in the problem''s configuration permits that)',31,31,31,NULL,0.01689,2.5675716000023385277e-02,8.68359375,0,'','vm');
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
INSERT INTO "runs" VALUES(1,'20261225-125859-e8de','grade','grade tanks','{"command": "grade", "command_line": "hardcase grade tanks collides.py right.py crashes.py --cases 5 --size 5..8 --label builtin --json", "folder": "@FOLDER@", "problems": ["tanks"], "solvers": ["collides.py", "right.py", "crashes.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 5, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 8}, "seed": 0, "hunt_seed": 1075786320, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:58:59+00:00',1.95396074500001759588e+00,1.27394941300002528805e+00,'finished',1);
INSERT INTO "runs" VALUES(2,'20261225-125907-96dd','stress','stress subarray','{"command": "stress", "command_line": "hardcase stress ./subarray subarray/sol.py --seed 1 --label folder --json", "folder": "@FOLDER@", "problems": ["./subarray"], "solvers": ["subarray/sol.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": null, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": 30.0}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": null}, "seed": 1, "hunt_seed": 1, "keep_going": false, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:07+00:00',4.36187480200004529251e+00,3.33267981500000587402e+00,'finished',1);
INSERT INTO "runs" VALUES(3,'20261225-125913-df6f','stress','stress pancakes','{"command": "stress", "command_line": "hardcase stress pancakes.py greedy.py --cases 6 --size 2..6 --seed 1 --label module --json", "folder": "@FOLDER@", "problems": ["pancakes.py"], "solvers": ["greedy.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 6, "exhaustive": false, "input": null, "families": [], "sizes": [2, 6], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 6}, "seed": 1, "hunt_seed": 1, "keep_going": false, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:13+00:00',7.92373335000036149722e-01,6.26911381000013534503e-01,'finished',1);
INSERT INTO "runs" VALUES(4,'20261225-125915-175b','compare','compare tanks','{"command": "compare", "command_line": "hardcase compare tanks right.py collides.py --cases 5 --size 5..8 --gate moves --label compare --json", "folder": "@FOLDER@", "problems": ["tanks"], "solvers": ["right.py", "collides.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 5, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 8}, "seed": 0, "hunt_seed": 1099198894, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": ["moves"], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:15+00:00',8.54545726000026206747e-01,0.817209556000023,'finished',1);
INSERT INTO "runs" VALUES(5,'20261225-125917-4c49','run','run night','{"command": "run", "command_line": "hardcase run night --shrink-time 0 --label suite --json", "folder": "@FOLDER@", "problems": ["tanks", "subarray", "pancakes"], "solvers": ["driver", "one_pass", "flipper"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": true, "cases": 4, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "night", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": null}, "seed": 0, "hunt_seed": 786823642, "keep_going": true, "shrink_s": 0.0, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:17+00:00',1.50022746500002313041e+00,1.06388559599997734039e+00,'finished',1);
INSERT INTO "runs" VALUES(6,'20261225-125920-6d16','grade','grade distance','{"command": "grade", "command_line": "hardcase grade distance --label package --json", "folder": "@FOLDER@", "problems": ["distance"], "solvers": [], "selection": {"tests": null, "points": [], "standard": true, "own_tests": false, "cases": null, "exhaustive": false, "input": null, "families": [], "sizes": null, "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": null}, "seed": 0, "hunt_seed": 669654397, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:20+00:00',1.31116861499998549334e+00,7.26264792999984365451e-01,'finished',1);
INSERT INTO "runs" VALUES(7,'20261225-125923-0e0b','grade','grade tanks','{"command": "grade", "command_line": "hardcase grade tanks right.py --cases 5 --size 5..8 --label mended --json", "folder": "@FOLDER@", "problems": ["tanks"], "solvers": ["right.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 5, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 8}, "seed": 0, "hunt_seed": 901839004, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:23+00:00',7.22926502999996500875e-01,6.96800031999998736864e-01,'finished',0);
INSERT INTO "runs" VALUES(8,'20261225-125925-fe1e','grade','grade tanks','{"command": "grade", "command_line": "hardcase grade tanks collides.py --cases 5 --size 5..8 --label broken --json", "folder": "@FOLDER@", "problems": ["tanks"], "solvers": ["collides.py"], "selection": {"tests": null, "points": [], "standard": false, "own_tests": false, "cases": 5, "exhaustive": false, "input": null, "families": [], "sizes": [5, 8], "repeat": 1, "deadline_s": null, "hunt_s": null}, "suite": "", "flags": {"config": null, "jobs": null, "sandbox": null, "scheduler": null, "cflags": null, "time_limit_s": null, "memory_limit_mib": null, "output_limit_mib": null, "time_multiplier": null}, "options": {"gen": null, "ref": null, "checker": null, "validator": null, "convention": "auto", "float_tolerance": null, "ignore_case": false, "allow_collisions": false, "max_size": 8}, "seed": 0, "hunt_seed": 306076549, "keep_going": true, "shrink_s": null, "name_pattern": null, "threshold": null, "gate": [], "fail_on": "any"}','{"moves": 0.01, "cpu": 0.1, "memory": 0.1, "min_cpu_s": 0.02, "gate": ["moves", "cpu", "memory"]}','{"Host": "vm", "Processor": "AMD EPYC", "Workers": "1", "System": "Linux 7.3.0-fc-v793", "Python": "3.11.7", "hardcase": "0.1.0", "Isolation": "bubblewrap: no network, read-only system, no home folder, private scratch of 256 MiB", "Time multiplier": "1"}','2026-12-25T12:59:25+00:00',6.14088948000016898731e-01,5.83966284000041468971e-01,'finished',1);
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
INSERT INTO "solvers" VALUES(1,'20261225-125859-e8de','tanks','collides.py','4fa34218bda49cc8f6cf158615d08230c678bbda0c0750517f906cecf9057dd6','4fa34218bda49cc8f6cf1586','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','WA on 2 cases','{}',0,'{"cases": 5, "AC": 3, "WA": 2, "core_cases": 3, "core_moves": 12, "core_cpu_s": 0.046149}');
INSERT INTO "solvers" VALUES(2,'20261225-125859-e8de','tanks','right.py','5e5510786be7533e6390a1cba0a685b231bdd9c117f47fa6bd0acfe4e7bc18cd','5e5510786be7533e6390a1cb','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"cases": 5, "AC": 5, "core_cases": 5, "core_moves": 74, "core_cpu_s": 0.075309}');
INSERT INTO "solvers" VALUES(3,'20261225-125859-e8de','tanks','crashes.py','7d7f4f2b53029dc88c64dbf716d15d6ef977442b6d2dc89430089cf5cbe0b93f','7d7f4f2b53029dc88c64dbf7','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','RE on 5 cases','{}',0,'{"cases": 5, "RE": 5, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
INSERT INTO "solvers" VALUES(4,'20261225-125907-96dd','subarray','subarray/sol.py','ee317b4015d3882a2beeef5b7a6b6c03775155ca7a5c2db7af5fdb734d806921','ee317b4015d3882a2beeef5b','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','WA on 1 case','{}',0,'{"cases": 5, "AC": 4, "WA": 1, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
INSERT INTO "solvers" VALUES(5,'20261225-125913-df6f','pancakes','greedy.py','373f156c17cd4fd1bbf406dde551eadbf697d80f963bab9aad938e8e1d8cf4f4','373f156c17cd4fd1bbf406dd','python','','AC',0,1.0,3.0,256.0,64.0,'ran','','WA on 1 case','{}',0,'{"cases": 1, "WA": 1, "core_cases": 0, "core_moves": null, "core_cpu_s": null}');
INSERT INTO "solvers" VALUES(6,'20261225-125915-175b','tanks','right.py','5e5510786be7533e6390a1cba0a685b231bdd9c117f47fa6bd0acfe4e7bc18cd','5e5510786be7533e6390a1cb','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"cases": 5, "AC": 5, "core_cases": 5, "core_moves": 74, "core_cpu_s": 0.08431}');
INSERT INTO "solvers" VALUES(7,'20261225-125915-175b','tanks','collides.py','4fa34218bda49cc8f6cf158615d08230c678bbda0c0750517f906cecf9057dd6','4fa34218bda49cc8f6cf1586','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','WA on 2 cases','{}',0,'{"cases": 5, "AC": 3, "WA": 2, "core_cases": 3, "core_moves": 12, "core_cpu_s": 0.049321}');
INSERT INTO "solvers" VALUES(8,'20261225-125917-4c49','tanks','driver','4fa34218bda49cc8f6cf158615d08230c678bbda0c0750517f906cecf9057dd6','4fa34218bda49cc8f6cf1586','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','WA on 1 case','{}',0,'{"cases": 7, "AC": 6, "WA": 1, "core_cases": 6, "core_moves": 38, "core_cpu_s": 0.09546399999999998}');
INSERT INTO "solvers" VALUES(9,'20261225-125917-4c49','subarray','one_pass','ee317b4015d3882a2beeef5b7a6b6c03775155ca7a5c2db7af5fdb734d806921','ee317b4015d3882a2beeef5b','python','','AC',0,2.0,5.0,1024.0,64.0,'ran','','','{}',0,'{"cases": 4, "AC": 4, "core_cases": 4, "core_moves": null, "core_cpu_s": 0.058767999999999994}');
INSERT INTO "solvers" VALUES(10,'20261225-125917-4c49','pancakes','flipper','373f156c17cd4fd1bbf406dde551eadbf697d80f963bab9aad938e8e1d8cf4f4','373f156c17cd4fd1bbf406dd','python','','AC',0,1.0,3.0,256.0,64.0,'ran','','WA on 1 case','{}',0,'{"cases": 4, "AC": 3, "WA": 1, "core_cases": 3, "core_moves": 18, "core_cpu_s": 0.047873}');
INSERT INTO "solvers" VALUES(11,'20261225-125920-6d16','distance','accepted/right.py','f6ae71034f721648398ce47383ac80e4b72844b7bb46b9d4b0ec3cc905c6e97c','f6ae71034f721648398ce473','python','','AC',0,2.0,5.0,256.0,8.0,'ran','','','{}',0,'{"cases": 2, "AC": 2, "core_cases": 2, "core_moves": null, "core_cpu_s": 0.030798}');
INSERT INTO "solvers" VALUES(12,'20261225-125920-6d16','distance','run_time_error/survives.py','9438805e6ec927cd693bc801043c712b7232298b9c8349734b1a2298d9ab2ea7','9438805e6ec927cd693bc801','python','','MLE or RE',1,2.0,5.0,256.0,8.0,'ran','','expected MLE or RE, and no case gave that','{}',0,'{"cases": 2, "AC": 2, "core_cases": 2, "core_moves": null, "core_cpu_s": 0.032746}');
INSERT INTO "solvers" VALUES(13,'20261225-125920-6d16','distance','wrong_answer/signed.py','a9cb91c2b577ec6e6c6ec5892c9aa6819764858fdebcd1db95ffe8586197b50f','a9cb91c2b577ec6e6c6ec589','python','','WA',1,2.0,5.0,256.0,8.0,'ran','','','{}',0,'{"cases": 2, "AC": 1, "WA": 1, "core_cases": 1, "core_moves": null, "core_cpu_s": 0.018446999999999998}');
INSERT INTO "solvers" VALUES(14,'20261225-125923-0e0b','tanks','right.py','5e5510786be7533e6390a1cba0a685b231bdd9c117f47fa6bd0acfe4e7bc18cd','5e5510786be7533e6390a1cb','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','','{}',0,'{"cases": 5, "AC": 5, "core_cases": 5, "core_moves": 74, "core_cpu_s": 0.094479}');
INSERT INTO "solvers" VALUES(15,'20261225-125925-fe1e','tanks','collides.py','4fa34218bda49cc8f6cf158615d08230c678bbda0c0750517f906cecf9057dd6','4fa34218bda49cc8f6cf1586','python','','AC',0,1.0,3.0,256.0,32.0,'ran','','WA on 2 cases','{}',0,'{"cases": 5, "AC": 3, "WA": 2, "core_cases": 3, "core_moves": 12, "core_cpu_s": 0.046867}');
CREATE UNIQUE INDEX each_case_once ON results (solver, position);
CREATE INDEX failed ON results (solver, symptom) WHERE symptom != '';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',8);
INSERT INTO "sqlite_sequence" VALUES('solvers',15);
COMMIT;
PRAGMA application_id = 1751216740;
PRAGMA user_version = 1;
