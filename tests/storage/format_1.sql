-- A store in format 1. Never regenerate it: every release must open it whole.
PRAGMA application_id = 1514491458;
BEGIN TRANSACTION;
CREATE TABLE events (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, number BIGINT NOT NULL,
        at BIGINT NOT NULL, kind TEXT NOT NULL, grade TEXT, exposure DOUBLE PRECISION,
        stability DOUBLE PRECISION NOT NULL, difficulty DOUBLE PRECISION,
        reviewed_at BIGINT NOT NULL, rehearsals BIGINT NOT NULL,
        PRIMARY KEY (namespace, seq, number)) WITHOUT ROWID;
INSERT INTO "events" VALUES('default',0,0,1767603600000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',0,3,1767862800000000,'superseded',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',1,1,1767603600000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767603600000000,0);
INSERT INTO "events" VALUES('default',1,9,1767862800000000,'reviewed','hard',NULL,9.23487078178484566137e+00,4.75285848853255643575e+00,1767862800000000,1);
INSERT INTO "events" VALUES('default',1,14,1767862800000000,'replayed',NULL,NULL,1.38523061726772684916e+01,4.75285848853255643575e+00,1767862800000000,1);
INSERT INTO "events" VALUES('default',2,2,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',2,13,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',3,4,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',3,12,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',4,5,1767862800000000,'stored',NULL,NULL,2.4796753823791327421e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',4,10,1767862800000000,'replayed',NULL,NULL,4.4634156882824385093e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',5,6,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',6,7,1767862800000000,'stored',NULL,NULL,1.00988652862227450417e+01,NULL,1767862800000000,0);
INSERT INTO "events" VALUES('default',7,8,1767862800000000,'stored',NULL,NULL,2.3065,2.11810397045901499524e+00,1767862800000000,0);
INSERT INTO "events" VALUES('default',7,11,1767862800000000,'replayed',NULL,NULL,3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0);
CREATE TABLE focus (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, number BIGINT NOT NULL,
        text TEXT NOT NULL, importance DOUBLE PRECISION NOT NULL, focused_at BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope, number));
INSERT INTO "focus" VALUES('default','default',0,'Boxes',0.5,1767862800000000);
CREATE TABLE links (
        namespace TEXT NOT NULL, low BIGINT NOT NULL, high BIGINT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, changed_at BIGINT NOT NULL, used_at BIGINT NOT NULL,
        weak_at BIGINT NOT NULL, variance DOUBLE PRECISION NOT NULL, activations BIGINT NOT NULL,
        PRIMARY KEY (namespace, low, high)) WITHOUT ROWID;
INSERT INTO "links" VALUES('default',2,3,1.1,1767862800000000,1767862800000000,1775889892597250,1.0,0);
INSERT INTO "links" VALUES('default',5,6,1.0,1767862800000000,1767862800000000,1775441108614307,1.0,0);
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
INSERT INTO "memories" VALUES('default',1,'faec64b03883ba08','fact','active','default','[]',NULL,NULL,1767603600000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',1.38523061726772684916e+01,4.75285848853255643575e+00,1767862800000000,1,1.0,1,1767862800000000,1876002627679501,0,3047226869357701869,2,'lift slow','The lift is slow',NULL,2876153811477150846,3243141892791624894,4.54999999999999960031e-01,'',0,0,5.41686801264964438301e-03,0.99891662639747,NULL,NULL);
INSERT INTO "memories" VALUES('default',2,'c5565707e1e61a11','fact','active','default','["home"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,1331636206486701430,3,'move lisbon home ^lisbon','I moved to Lisbon',NULL,-8882492705670914800,-1706224817694650794,0.863464,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',3,'24d44d9e5a4154a4','fact','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'inferred','user',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,-5821062609283091226,2,'lift not slow','The lift is not slow',NULL,2876153811477150846,3243141892791624894,0.325,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',4,'a7d0fa4e0d521fc2','episode','active','default','[]','Ann','s1',1767862800000000,8.00000000000000155431e-01,7.83999999999999919175e-01,0.65,0.5,0,'observed','turn',NULL,'',4.4634156882824385093e+01,NULL,1767862800000000,0,1.0,0,NULL,1776742468785511,0,NULL,1,'we win','We won!',NULL,NULL,NULL,0.7,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',5,'3c5027ca12b90057','core','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','user',NULL,'',2.3065,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,NULL,0,NULL,1,'be brief','Be brief','style',NULL,NULL,0.7,'',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',6,'add60843afc3ba53','episode','active','default','[]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,1,'observed','user',NULL,'',1.00988652862227450417e+01,NULL,1767862800000000,0,1.0,0,NULL,NULL,0,NULL,1,'pack ~pack','Pack','task',NULL,NULL,0.7,'{"due_at": 1767862800000000}',0,0,0.0,1.0,NULL,NULL);
INSERT INTO "memories" VALUES('default',7,'d7f01d91cab3be36','fact','active','work','["home"]',NULL,NULL,1767862800000000,0.0,0.0,0.0,0.5,0,'observed','shared from default',NULL,'',3.45975000000000054711e+00,2.11810397045901499524e+00,1767862800000000,0,1.0,0,NULL,1794871787828475,0,-5739679505569713216,3,'move lisbon home ^lisbon','I moved to Lisbon',NULL,1706194702635104822,4881023688592401866,0.7,'{"dated": true}',0,0,0.0,1.0,NULL,NULL);
CREATE TABLE postings (
        namespace TEXT NOT NULL, term TEXT NOT NULL, block BIGINT NOT NULL, members BLOB NOT NULL,
        PRIMARY KEY (namespace, term, block)) WITHOUT ROWID;
INSERT INTO "postings" VALUES('default','@day:0739618',0,X'00000100');
INSERT INTO "postings" VALUES('default','@day:0739621',0,X'020003000400050006000700');
INSERT INTO "postings" VALUES('default','@kind:core',0,X'0500');
INSERT INTO "postings" VALUES('default','@kind:episode',0,X'04000600');
INSERT INTO "postings" VALUES('default','@kind:fact',0,X'00000100020003000700');
INSERT INTO "postings" VALUES('default','@label:style',0,X'0500');
INSERT INTO "postings" VALUES('default','@label:task',0,X'0600');
INSERT INTO "postings" VALUES('default','@pinned',0,X'0600');
INSERT INTO "postings" VALUES('default','@scope:default',0,X'0000010002000300040005000600');
INSERT INTO "postings" VALUES('default','@scope:work',0,X'0700');
INSERT INTO "postings" VALUES('default','@session:7:default:s1',0,X'0400');
INSERT INTO "postings" VALUES('default','@speaker:ann',0,X'0400');
INSERT INTO "postings" VALUES('default','@status:active',0,X'0100020003000400050006000700');
INSERT INTO "postings" VALUES('default','@status:superseded',0,X'0000');
INSERT INTO "postings" VALUES('default','@tag:home',0,X'000002000700');
INSERT INTO "postings" VALUES('default','@turn',0,X'0400');
INSERT INTO "postings" VALUES('default','^berlin',0,X'0000');
INSERT INTO "postings" VALUES('default','^lisbon',0,X'02000700');
INSERT INTO "postings" VALUES('default','be',0,X'0500');
INSERT INTO "postings" VALUES('default','berlin',0,X'0000');
INSERT INTO "postings" VALUES('default','brief',0,X'0500');
INSERT INTO "postings" VALUES('default','home',0,X'000002000700');
INSERT INTO "postings" VALUES('default','lift',0,X'01000300');
INSERT INTO "postings" VALUES('default','lisbon',0,X'02000700');
INSERT INTO "postings" VALUES('default','live',0,X'0000');
INSERT INTO "postings" VALUES('default','move',0,X'02000700');
INSERT INTO "postings" VALUES('default','not',0,X'0300');
INSERT INTO "postings" VALUES('default','pack',0,X'0600');
INSERT INTO "postings" VALUES('default','slow',0,X'01000300');
INSERT INTO "postings" VALUES('default','we',0,X'0400');
INSERT INTO "postings" VALUES('default','win',0,X'0400');
INSERT INTO "postings" VALUES('default','~pack',0,X'0600');
CREATE TABLE relations (
        namespace TEXT NOT NULL, source BIGINT NOT NULL, target BIGINT NOT NULL, kind TEXT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, at BIGINT NOT NULL, reason TEXT NOT NULL,
        PRIMARY KEY (namespace, source, target, kind)) WITHOUT ROWID;
INSERT INTO "relations" VALUES('default',1,2,'causes',1.0,1767862800000000,'');
INSERT INTO "relations" VALUES('default',1,3,'conflict',0.5,1767862800000000,'one denies the other');
INSERT INTO "relations" VALUES('default',7,2,'copies',1.0,1767862800000000,'');
CREATE TABLE scopes (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, memories BIGINT NOT NULL,
        length BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope)) WITHOUT ROWID;
INSERT INTO "scopes" VALUES('default','default',7,13);
INSERT INTO "scopes" VALUES('default','work',1,3);
CREATE TABLE state (
        namespace TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (namespace, name)) WITHOUT ROWID;
INSERT INTO "state" VALUES('default','analyser','2');
INSERT INTO "state" VALUES('default','events','15');
INSERT INTO "state" VALUES('default','fading','"(0.1542, 0.5, 0.1, 0.02, 0.1, 0.2)"');
INSERT INTO "state" VALUES('default','focus','1');
INSERT INTO "state" VALUES('default','index_revision','8');
INSERT INTO "state" VALUES('default','memories','8');
INSERT INTO "state" VALUES('default','night','1');
CREATE TABLE vectors (
        namespace TEXT NOT NULL, number BIGINT NOT NULL, seq BIGINT NOT NULL,
        vector BLOB NOT NULL,
        PRIMARY KEY (namespace, number));
CREATE TABLE words (
        namespace TEXT NOT NULL, word TEXT NOT NULL, memories BIGINT NOT NULL,
        PRIMARY KEY (namespace, word)) WITHOUT ROWID;
INSERT INTO "words" VALUES('default','berlin',1);
INSERT INTO "words" VALUES('default','brief',1);
INSERT INTO "words" VALUES('default','home',3);
INSERT INTO "words" VALUES('default','lift',2);
INSERT INTO "words" VALUES('default','lisbon',2);
INSERT INTO "words" VALUES('default','live',1);
INSERT INTO "words" VALUES('default','moved',2);
INSERT INTO "words" VALUES('default','pack',1);
INSERT INTO "words" VALUES('default','slow',2);
CREATE TABLE zenbrain_format (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "zenbrain_format" VALUES(1);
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
COMMIT;
