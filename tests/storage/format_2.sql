-- A store in format 2. Never regenerate it: every release must open it whole.
PRAGMA application_id = 1514491458;
BEGIN TRANSACTION;
CREATE TABLE entries (
        namespace TEXT NOT NULL, collection TEXT NOT NULL, key TEXT NOT NULL,
        number BIGINT NOT NULL, created_at BIGINT NOT NULL, updated_at BIGINT NOT NULL,
        lifetime BIGINT, expires_at BIGINT, seq BIGINT, value TEXT NOT NULL,
        PRIMARY KEY (namespace, collection, key));
INSERT INTO "entries" VALUES('default','notes','floor',0,1767862800000000,1767862800000000,NULL,NULL,3,'{"number":3}');
INSERT INTO "entries" VALUES('default','notes','visitor',1,1767862800000000,1767862800000000,172800000000,1768035600000000,NULL,'"Ann"');
CREATE TABLE events (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, number BIGINT NOT NULL,
        at BIGINT NOT NULL, kind TEXT NOT NULL, grade TEXT, exposure DOUBLE PRECISION,
        stability DOUBLE PRECISION NOT NULL, difficulty DOUBLE PRECISION,
        reviewed_at BIGINT NOT NULL, rehearsals BIGINT NOT NULL,
        PRIMARY KEY (namespace, seq, number)) WITHOUT ROWID;
INSERT INTO "events" VALUES('billing',0,0,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',0,0,1767603600000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',0,3,1767862800000000,'superseded',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',1,1,1767603600000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',1,4,1767862800000000,'reviewed','hard',NULL,9.23487078178484566137e+00,4.75285848853255643575e+00,1767862800000000,1);
INSERT INTO "events" VALUES('default',1,23,1767862800000000,'replayed',NULL,NULL,1.38523061726772684916e+01,4.75285848853255643575e+00,1767862800000000,1);
INSERT INTO "events" VALUES('default',2,2,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',2,17,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',3,5,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',3,21,1767862800000000,'replayed',NULL,NULL,1.51482979293341166737e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',4,6,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',4,16,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',5,7,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',5,15,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',6,8,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',6,14,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',7,9,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',7,20,1767862800000000,'replayed',NULL,NULL,1.51482979293341166737e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',8,10,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',8,19,1767862800000000,'replayed',NULL,NULL,1.51482979293341166737e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',9,11,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',9,18,1767862800000000,'replayed',NULL,NULL,1.51482979293341166737e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',10,12,1767862800000000,'stored',NULL,NULL,2.96550000000000046895e+01,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',10,22,1767862800000000,'replayed',NULL,NULL,4.44825000000000088124e+01,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',11,13,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
CREATE TABLE focus (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, number BIGINT NOT NULL,
        text TEXT NOT NULL, importance DOUBLE PRECISION NOT NULL, focused_at BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope, number));
INSERT INTO "focus" VALUES('default','default',0,'Boxes',0.5,1767862800000000);
CREATE TABLE imports (
        namespace TEXT NOT NULL, digest BIGINT NOT NULL, seq BIGINT NOT NULL,
        PRIMARY KEY (namespace, digest)) WITHOUT ROWID;
INSERT INTO "imports" VALUES('default',-3351085551769510185,4);
CREATE TABLE links (
        namespace TEXT NOT NULL, low BIGINT NOT NULL, high BIGINT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, changed_at BIGINT NOT NULL, used_at BIGINT NOT NULL,
        weak_at BIGINT NOT NULL, variance DOUBLE PRECISION NOT NULL, activations BIGINT NOT NULL,
        PRIMARY KEY (namespace, low, high)) WITHOUT ROWID;
INSERT INTO "links" VALUES('default',3,4,1.1,1767862800000000,1767862800000000,1775889892597250,1.0,0);
INSERT INTO "links" VALUES('default',7,8,1.1,1767862800000000,1767862800000000,1775889892597250,1.0,0);
CREATE TABLE memories (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, id TEXT NOT NULL,
        kind TEXT NOT NULL, status TEXT NOT NULL, scope TEXT NOT NULL, tags TEXT NOT NULL,
        speaker TEXT, session TEXT, created_at BIGINT NOT NULL,
        valence DOUBLE PRECISION NOT NULL, arousal DOUBLE PRECISION NOT NULL,
        significance DOUBLE PRECISION NOT NULL, importance DOUBLE PRECISION NOT NULL,
        pinned INTEGER NOT NULL, confidence TEXT NOT NULL, source TEXT NOT NULL, task TEXT,
        dates TEXT NOT NULL,
        stability DOUBLE PRECISION NOT NULL, difficulty DOUBLE PRECISION,
        reviewed_at BIGINT NOT NULL, rehearsals BIGINT NOT NULL, pace DOUBLE PRECISION NOT NULL,
        uses BIGINT NOT NULL, used_at BIGINT, fades_at BIGINT, night BIGINT NOT NULL,
        fingerprint BIGINT, length INTEGER NOT NULL, terms TEXT NOT NULL, text TEXT NOT NULL,
        label TEXT, topic BIGINT, subject BIGINT, belief DOUBLE PRECISION NOT NULL,
        extra TEXT NOT NULL,
        good BIGINT NOT NULL, bad BIGINT NOT NULL, surprise DOUBLE PRECISION NOT NULL,
        stretch DOUBLE PRECISION NOT NULL, superseded_by BIGINT, superseded_at BIGINT,
        PRIMARY KEY (namespace, seq));
INSERT INTO "memories" VALUES('default',0,'6a0058cb89959575','fact','superseded','default','["home"]',NULL,NULL,1767603600000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',2.3065,2.11810397045901499524e+00,1767603600000000,0,1.0,0,NULL,NULL,0,-1050222976908078041,3,'live berlin home ^berlin','I live in Berlin',NULL,-8882492705670914800,-1706224817694650794,0.7,'{"by_rule": true, "reason": "the value changed"}',0,0,0.0,1.0,2,1767862800000000);
INSERT INTO "memories" VALUES('default',1,'faec64b03883ba08','fact','active','default','[]',NULL,NULL,1767603600000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',1.38523061726772684916e+01,4.75285848853255643575e+00,1767862800000000,1,1.0,1,1767862800000000,1876002627679501,0,3047226869357701869,2,'lift slow','The lift is slow',NULL,2876153811477150846,3243141892791624894,0.7,'',0,0,8.3336430963840690822e-03,9.98333271380723141774e-01,NULL,NULL);
INSERT INTO "memories" VALUES('default',2,'c5565707e1e61a11','fact','active','default','["home"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,1331636206486701430,3,'move lisbon home ^lisbon','I moved to Lisbon',NULL,-8882492705670914800,-1706224817694650794,0.863464,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',3,'24d44d9e5a4154a4','episode','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','entry',NULL,'',1.51482979293341166737e+01,NULL,1767862800000000,0,1.0,0,NULL,1770876453167682,0,NULL,3,'flat third floor','The flat is on the third floor','entry',8202319210730504051,418171931684479879,0.7,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',4,'a7d0fa4e0d521fc2','fact','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','notes.jsonl, line 1',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,8114679904670976187,3,'rent due month ^rent','Rent is due monthly',NULL,6332982608159539876,-9074688181572499362,0.7,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',5,'3c5027ca12b90057','fact','active','default','["Lease"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','lease > Lease, line 3',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,NULL,3,'pet welcom leas','Pets are welcome.','document de94befe318ad0fd',NULL,NULL,0.7,'{"chunk": {"first": 3, "headings": ["Lease"], "key": "12135917259a4b7f", "last": 3, "position": 0, "section": [1], "tags": ["Lease"]}, "document": {"format": "markdown", "name": "lease", "path": null, "title": "Lease", "unit": "line"}}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',6,'add60843afc3ba53','fact','active','default','["Lease", "Notice"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','lease > Lease > Notice, line 7',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,NULL,5,'give three month leas notic ~giv ~three ~month ~leas ~notic','Give three months.','document de94befe318ad0fd',NULL,NULL,0.7,'{"chunk": {"first": 7, "headings": ["Lease", "Notice"], "key": "59e862f58f11e326", "last": 7, "position": 1, "section": [1, 1], "tags": ["Lease", "Notice"]}, "document": {"format": "markdown", "name": "lease", "path": null, "title": "Lease", "unit": "line"}}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',7,'d7f01d91cab3be36','episode','active','default','[]','Ann','meeting:45db9e4cfbf6',1767862800000000,0.0,0.0,0.0,0.5,0,'observed','Flat, line 1',NULL,'',1.51482979293341166737e+01,NULL,1767862800000000,0,1.0,0,NULL,1770876453167682,0,NULL,3,'decid paint hall','We decided to paint the hall.',NULL,1847764472480621765,1847764472480621765,0.7,'{"dated": true, "ended": true, "meeting": "Flat", "started_at": 1767862800000000}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',8,'e6b38700fbdcc842','episode','active','default','[]','Bob','meeting:45db9e4cfbf6',1767862800000000,0.0,0.0,0.0,0.5,0,'observed','Flat, line 2',NULL,'0739625-0739625',1.51482979293341166737e+01,NULL,1767862800000000,0,1.0,0,NULL,1770876453167682,0,NULL,3,'will buy brush tomorrow','I will buy brushes tomorrow.',NULL,NULL,NULL,0.7,'{"ended": true, "meeting": "Flat", "started_at": 1767862800000000}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',9,'6f978ddbd92e6bd5','episode','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'inferred','Flat',NULL,'0739624-0739624 0739625-0739625',1.51482979293341166737e+01,NULL,1767862800000000,0,1.0,0,NULL,1770876453167682,0,NULL,12,'flat 2026 01 08 ann decid paint hall bob will buy brush tomorrow','Flat (2026-01-08): Ann: We decided to paint the hall. Bob: I will buy brushes tomorrow.','summary',NULL,NULL,0.68287535,'{"session": "meeting:45db9e4cfbf6"}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',10,'122e8fc63613ccbc','fact','active','default','["decision"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'inferred','Flat',NULL,'',4.44825000000000088124e+01,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,2115121214937540,0,4050971878903186154,4,'decid paint hall decis','We decided to paint the hall.',NULL,1847764472480621764,1847764472480621764,0.602165,'{"dated": true, "session": "meeting:45db9e4cfbf6"}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',11,'b03687365567b2c6','episode','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,1,'inferred','Flat',NULL,'0739625-0739625',1.00988652862227450417e+01,NULL,1767862800000000,0,1.0,0,NULL,NULL,0,NULL,3,'buy brush tomorrow ~buy ~brush ~tomorrow ^buy','Buy brushes tomorrow','task',NULL,NULL,0.602165,'{"due_at": 1768003199999999, "owner": "Bob", "session": "meeting:45db9e4cfbf6"}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('billing',0,'39f1fbd57eece0a1','fact','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',2.3065,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1785868791885650,0,-8941408252468172920,3,'invoic go out friday ^friday','Invoices go out on Fridays',NULL,3499090037968854920,3499090037968854920,0.7,'',0,0,0.0,1.0,NULL,NULL);
CREATE TABLE postings (
        namespace TEXT NOT NULL, term TEXT NOT NULL, block BIGINT NOT NULL, members BLOB NOT NULL,
        PRIMARY KEY (namespace, term, block)) WITHOUT ROWID;
INSERT INTO "postings" VALUES('billing','@day:0739621',0,X'0000');
INSERT INTO "postings" VALUES('billing','@kind:fact',0,X'0000');
INSERT INTO "postings" VALUES('billing','@scope:default',0,X'0000');
INSERT INTO "postings" VALUES('billing','@status:active',0,X'0000');
INSERT INTO "postings" VALUES('billing','^friday',0,X'0000');
INSERT INTO "postings" VALUES('billing','friday',0,X'0000');
INSERT INTO "postings" VALUES('billing','go',0,X'0000');
INSERT INTO "postings" VALUES('billing','invoic',0,X'0000');
INSERT INTO "postings" VALUES('billing','out',0,X'0000');
INSERT INTO "postings" VALUES('default','01',0,X'0900');
INSERT INTO "postings" VALUES('default','08',0,X'0900');
INSERT INTO "postings" VALUES('default','2026',0,X'0900');
INSERT INTO "postings" VALUES('default','@about:0739624-0739624',0,X'0900');
INSERT INTO "postings" VALUES('default','@about:0739625-0739625',0,X'080009000B00');
INSERT INTO "postings" VALUES('default','@day:0739618',0,X'00000100');
INSERT INTO "postings" VALUES('default','@day:0739621',0,X'020003000400050006000700080009000A000B00');
INSERT INTO "postings" VALUES('default','@kind:episode',0,X'03000700080009000B00');
INSERT INTO "postings" VALUES('default','@kind:fact',0,X'0000010002000400050006000A00');
INSERT INTO "postings" VALUES('default','@label:document de94befe318ad0fd',0,X'05000600');
INSERT INTO "postings" VALUES('default','@label:entry',0,X'0300');
INSERT INTO "postings" VALUES('default','@label:summary',0,X'0900');
INSERT INTO "postings" VALUES('default','@label:task',0,X'0B00');
INSERT INTO "postings" VALUES('default','@pinned',0,X'0B00');
INSERT INTO "postings" VALUES('default','@scope:default',0,X'00000100020003000400050006000700080009000A000B00');
INSERT INTO "postings" VALUES('default','@session:7:default:meeting:45db9e4cfbf6',0,X'07000800');
INSERT INTO "postings" VALUES('default','@speaker:ann',0,X'0700');
INSERT INTO "postings" VALUES('default','@speaker:bob',0,X'0800');
INSERT INTO "postings" VALUES('default','@status:active',0,X'0100020003000400050006000700080009000A000B00');
INSERT INTO "postings" VALUES('default','@status:superseded',0,X'0000');
INSERT INTO "postings" VALUES('default','@tag:Lease',0,X'05000600');
INSERT INTO "postings" VALUES('default','@tag:Notice',0,X'0600');
INSERT INTO "postings" VALUES('default','@tag:decision',0,X'0A00');
INSERT INTO "postings" VALUES('default','@tag:home',0,X'00000200');
INSERT INTO "postings" VALUES('default','@turn',0,X'07000800');
INSERT INTO "postings" VALUES('default','^berlin',0,X'0000');
INSERT INTO "postings" VALUES('default','^buy',0,X'0B00');
INSERT INTO "postings" VALUES('default','^lisbon',0,X'0200');
INSERT INTO "postings" VALUES('default','^rent',0,X'0400');
INSERT INTO "postings" VALUES('default','ann',0,X'0900');
INSERT INTO "postings" VALUES('default','berlin',0,X'0000');
INSERT INTO "postings" VALUES('default','bob',0,X'0900');
INSERT INTO "postings" VALUES('default','brush',0,X'080009000B00');
INSERT INTO "postings" VALUES('default','buy',0,X'080009000B00');
INSERT INTO "postings" VALUES('default','decid',0,X'070009000A00');
INSERT INTO "postings" VALUES('default','decis',0,X'0A00');
INSERT INTO "postings" VALUES('default','due',0,X'0400');
INSERT INTO "postings" VALUES('default','flat',0,X'03000900');
INSERT INTO "postings" VALUES('default','floor',0,X'0300');
INSERT INTO "postings" VALUES('default','give',0,X'0600');
INSERT INTO "postings" VALUES('default','hall',0,X'070009000A00');
INSERT INTO "postings" VALUES('default','home',0,X'00000200');
INSERT INTO "postings" VALUES('default','leas',0,X'05000600');
INSERT INTO "postings" VALUES('default','lift',0,X'0100');
INSERT INTO "postings" VALUES('default','lisbon',0,X'0200');
INSERT INTO "postings" VALUES('default','live',0,X'0000');
INSERT INTO "postings" VALUES('default','month',0,X'04000600');
INSERT INTO "postings" VALUES('default','move',0,X'0200');
INSERT INTO "postings" VALUES('default','notic',0,X'0600');
INSERT INTO "postings" VALUES('default','paint',0,X'070009000A00');
INSERT INTO "postings" VALUES('default','pet',0,X'0500');
INSERT INTO "postings" VALUES('default','rent',0,X'0400');
INSERT INTO "postings" VALUES('default','slow',0,X'0100');
INSERT INTO "postings" VALUES('default','third',0,X'0300');
INSERT INTO "postings" VALUES('default','three',0,X'0600');
INSERT INTO "postings" VALUES('default','tomorrow',0,X'080009000B00');
INSERT INTO "postings" VALUES('default','welcom',0,X'0500');
INSERT INTO "postings" VALUES('default','will',0,X'08000900');
INSERT INTO "postings" VALUES('default','~brush',0,X'0B00');
INSERT INTO "postings" VALUES('default','~buy',0,X'0B00');
INSERT INTO "postings" VALUES('default','~giv',0,X'0600');
INSERT INTO "postings" VALUES('default','~leas',0,X'0600');
INSERT INTO "postings" VALUES('default','~month',0,X'0600');
INSERT INTO "postings" VALUES('default','~notic',0,X'0600');
INSERT INTO "postings" VALUES('default','~three',0,X'0600');
INSERT INTO "postings" VALUES('default','~tomorrow',0,X'0B00');
CREATE TABLE relations (
        namespace TEXT NOT NULL, source BIGINT NOT NULL, target BIGINT NOT NULL, kind TEXT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, at BIGINT NOT NULL, reason TEXT NOT NULL,
        PRIMARY KEY (namespace, source, target, kind)) WITHOUT ROWID;
INSERT INTO "relations" VALUES('default',1,2,'causes',1.0,1767862800000000,'');
INSERT INTO "relations" VALUES('default',9,7,'cites',0.3,1767862800000000,'');
INSERT INTO "relations" VALUES('default',9,8,'cites',0.3,1767862800000000,'');
INSERT INTO "relations" VALUES('default',10,7,'cites',0.3,1767862800000000,'');
INSERT INTO "relations" VALUES('default',11,8,'cites',0.3,1767862800000000,'');
CREATE TABLE scopes (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, memories BIGINT NOT NULL,
        length BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope)) WITHOUT ROWID;
INSERT INTO "scopes" VALUES('billing','default',1,3);
INSERT INTO "scopes" VALUES('default','default',12,47);
CREATE TABLE state (
        namespace TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (namespace, name)) WITHOUT ROWID;
INSERT INTO "state" VALUES('billing','analyser','2');
INSERT INTO "state" VALUES('billing','events','1');
INSERT INTO "state" VALUES('billing','fading','"(0.1542, 0.5, 0.1, 0.02, 0.1, 0.2)"');
INSERT INTO "state" VALUES('billing','index_revision','1');
INSERT INTO "state" VALUES('billing','memories','1');
INSERT INTO "state" VALUES('default','analyser','2');
INSERT INTO "state" VALUES('default','entries','2');
INSERT INTO "state" VALUES('default','events','24');
INSERT INTO "state" VALUES('default','fading','"(0.1542, 0.5, 0.1, 0.02, 0.1, 0.2)"');
INSERT INTO "state" VALUES('default','focus','1');
INSERT INTO "state" VALUES('default','index_revision','7');
INSERT INTO "state" VALUES('default','memories','12');
INSERT INTO "state" VALUES('default','night','1');
CREATE TABLE tokens (
        namespace TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, name TEXT,
        read_only INTEGER NOT NULL, created_at BIGINT NOT NULL, revoked_at BIGINT,
        PRIMARY KEY (namespace, id)) WITHOUT ROWID;
INSERT INTO "tokens" VALUES('billing','5c5d4e3fc5b8','5c5d4e3fc5b80b2c53ca114bdee5f942c4d64b6cd33aad3e94e9ea32f0180644','reader',1,1767862800000000,NULL);
INSERT INTO "tokens" VALUES('billing','fa4c52705d8e','fa4c52705d8ea8daa7d655438602c69c747dce0c06c38ad72620e28d969fc9d4',NULL,0,1767862800000000,1767862800000000);
CREATE TABLE vectors (
        namespace TEXT NOT NULL, number BIGINT NOT NULL, seq BIGINT NOT NULL,
        vector BLOB NOT NULL,
        PRIMARY KEY (namespace, number));
CREATE TABLE words (
        namespace TEXT NOT NULL, word TEXT NOT NULL, memories BIGINT NOT NULL,
        PRIMARY KEY (namespace, word)) WITHOUT ROWID;
INSERT INTO "words" VALUES('billing','fridays',1);
INSERT INTO "words" VALUES('billing','invoices',1);
INSERT INTO "words" VALUES('default','berlin',1);
INSERT INTO "words" VALUES('default','brushes',3);
INSERT INTO "words" VALUES('default','decided',3);
INSERT INTO "words" VALUES('default','decision',1);
INSERT INTO "words" VALUES('default','flat',2);
INSERT INTO "words" VALUES('default','floor',1);
INSERT INTO "words" VALUES('default','give',1);
INSERT INTO "words" VALUES('default','hall',3);
INSERT INTO "words" VALUES('default','home',2);
INSERT INTO "words" VALUES('default','lease',2);
INSERT INTO "words" VALUES('default','lift',1);
INSERT INTO "words" VALUES('default','lisbon',1);
INSERT INTO "words" VALUES('default','live',1);
INSERT INTO "words" VALUES('default','monthly',1);
INSERT INTO "words" VALUES('default','months',1);
INSERT INTO "words" VALUES('default','moved',1);
INSERT INTO "words" VALUES('default','notice',1);
INSERT INTO "words" VALUES('default','paint',3);
INSERT INTO "words" VALUES('default','pets',1);
INSERT INTO "words" VALUES('default','rent',1);
INSERT INTO "words" VALUES('default','slow',1);
INSERT INTO "words" VALUES('default','third',1);
INSERT INTO "words" VALUES('default','three',1);
INSERT INTO "words" VALUES('default','tomorrow',3);
INSERT INTO "words" VALUES('default','welcome',1);
CREATE TABLE zenbrain_format (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "zenbrain_format" VALUES(1);
INSERT INTO "zenbrain_format" VALUES(2);
CREATE UNIQUE INDEX memories_by_id ON memories (namespace, id);
CREATE INDEX memories_by_time ON memories (namespace, created_at, seq);
CREATE INDEX memories_by_night ON memories (namespace, night, seq);
CREATE INDEX memories_by_fading ON memories (namespace, fades_at, seq)
        WHERE fades_at IS NOT NULL;
CREATE INDEX memories_by_fingerprint ON memories (namespace, fingerprint, seq)
        WHERE fingerprint IS NOT NULL;
CREATE INDEX memories_by_topic ON memories (namespace, topic, seq) WHERE topic IS NOT NULL;
CREATE INDEX memories_by_subject ON memories (namespace, subject, seq)
        WHERE subject IS NOT NULL;
CREATE INDEX memories_by_successor ON memories (namespace, superseded_by, seq)
        WHERE superseded_by IS NOT NULL;
CREATE INDEX memories_by_supersession ON memories (namespace, superseded_at, seq)
        WHERE superseded_at IS NOT NULL;
CREATE INDEX relations_by_target ON relations (namespace, target, weight, at, reason);
CREATE INDEX relations_by_kind ON relations (namespace, kind, at, weight, reason);
CREATE INDEX events_to_fit ON events (namespace, number) WHERE exposure IS NOT NULL;
CREATE INDEX links_by_high ON links (namespace, high);
CREATE INDEX links_by_weakness ON links (namespace, weak_at);
CREATE UNIQUE INDEX vectors_by_seq ON vectors (namespace, seq);
CREATE INDEX entries_by_number ON entries (namespace, collection, number);
CREATE INDEX entries_by_memory ON entries (namespace, seq) WHERE seq IS NOT NULL;
CREATE INDEX entries_by_expiry ON entries (namespace, expires_at)
        WHERE expires_at IS NOT NULL;
CREATE INDEX imports_by_memory ON imports (namespace, seq);
COMMIT;
