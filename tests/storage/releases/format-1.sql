BEGIN TRANSACTION;
CREATE TABLE inputs (
            round INTEGER NOT NULL, revision INTEGER NOT NULL,
            input TEXT NOT NULL, events TEXT NOT NULL, state TEXT NOT NULL,
            PRIMARY KEY (round, revision)) WITHOUT ROWID;
INSERT INTO "inputs" VALUES(1,0,'{"input":"begin"}','[]','{"seats":3,"first":0,"turn":0,"direction":1,"owed":0,"attack":null,"penalty":0,"flipped":[],"picked":null}');
INSERT INTO "inputs" VALUES(1,1,'{"input":"flip","card":"AH"}','[{"events":[{"event":"Flipped","seat":0,"card":"AH"},{"event":"Attacked","seat":0,"target":1,"stack":3}],"picture":null}]','{"seats":3,"first":0,"turn":1,"direction":1,"owed":3,"attack":"AH","penalty":0,"flipped":["AH"],"picked":null}');
INSERT INTO "inputs" VALUES(1,2,'{"input":"flip","card":"?7H/7D"}','[{"events":[{"event":"Flipped","seat":1,"card":"?7H/7D"},{"event":"Failed","seat":1,"penalty":3}],"picture":null}]','{"seats":3,"first":0,"turn":1,"direction":1,"owed":2,"attack":null,"penalty":3,"flipped":["AH","?7H/7D"],"picked":null}');
INSERT INTO "inputs" VALUES(1,3,'{"input":"flip","card":"CJ"}','[{"events":[{"event":"Flipped","seat":1,"card":"CJ"},{"event":"Picked","seat":1}],"picture":null}]','{"seats":3,"first":0,"turn":1,"direction":1,"owed":0,"attack":null,"penalty":0,"flipped":["AH","?7H/7D","CJ"],"picked":1}');
INSERT INTO "inputs" VALUES(2,0,'{"input":"begin"}','[]','{"seats":3,"first":0,"turn":0,"direction":1,"owed":0,"attack":null,"penalty":0,"flipped":[],"picked":null}');
INSERT INTO "inputs" VALUES(2,1,'{"input":"draw"}','[{"events":[{"event":"Flipped","seat":0,"card":"2C"},{"event":"Attacked","seat":0,"target":1,"stack":2}],"picture":null}]','{"seats":3,"first":0,"turn":1,"direction":1,"owed":2,"attack":"2C","penalty":0,"flipped":["2C"],"picked":null}');
INSERT INTO "inputs" VALUES(2,2,'{"input":"draw"}','[{"events":[{"event":"Flipped","seat":1,"card":"BJ"},{"event":"Countered","seat":1,"target":2,"stack":9}],"picture":null}]','{"seats":3,"first":0,"turn":2,"direction":1,"owed":9,"attack":"BJ","penalty":0,"flipped":["2C","BJ"],"picked":null}');
CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "kept" VALUES('players','["민수","지우","Jo"]');
INSERT INTO "kept" VALUES('recent_names','["민수","지우","Jo"]');
INSERT INTO "kept" VALUES('stake','"커피"');
CREATE TABLE pictures (
            round INTEGER NOT NULL, revision INTEGER NOT NULL, jpeg BLOB NOT NULL,
            PRIMARY KEY (round, revision));
CREATE TABLE rounds (
            seq INTEGER PRIMARY KEY, game TEXT NOT NULL, started TEXT NOT NULL,
            status TEXT NOT NULL, revision INTEGER NOT NULL,
            setup TEXT NOT NULL, secret TEXT NOT NULL, state TEXT NOT NULL);
INSERT INTO "rounds" VALUES(1,'roulette','2026-12-25T03:59:11+00:00','finished',3,'{"players":["민수","지우","Jo"],"stake":"커피","group":1,"real_deck":true,"ranked":null}','[]','{"round":{"seats":3,"first":0,"turn":1,"direction":1,"owed":0,"attack":null,"penalty":0,"flipped":["AH","?7H/7D","CJ"],"picked":1},"flips":[{"events":[{"event":"Flipped","seat":0,"card":"AH"},{"event":"Attacked","seat":0,"target":1,"stack":3}],"picture":null},{"events":[{"event":"Flipped","seat":1,"card":"?7H/7D"},{"event":"Failed","seat":1,"penalty":3}],"picture":null},{"events":[{"event":"Flipped","seat":1,"card":"CJ"},{"event":"Picked","seat":1}],"picture":null}]}');
INSERT INTO "rounds" VALUES(2,'roulette','2026-12-25T03:59:12+00:00','unfinished',2,'{"players":["민수","지우","Jo"],"stake":"커피","group":1,"real_deck":false,"ranked":null}','["2C","BJ","3C","AS","2S","3S","4S","5S","6S","7S","8S","9S","10S","JS","QS","KS","AH","2H","3H","4H","5H","6H","7H","8H","9H","10H","JH","QH","KH","AD","2D","3D","4D","5D","6D","7D","8D","9D","10D","JD","QD","KD","AC","4C","5C","6C","7C","8C","9C","10C","JC","QC","KC","CJ"]','{"round":{"seats":3,"first":0,"turn":2,"direction":1,"owed":9,"attack":"BJ","penalty":0,"flipped":["2C","BJ"],"picked":null},"flips":[{"events":[{"event":"Flipped","seat":0,"card":"2C"},{"event":"Attacked","seat":0,"target":1,"stack":2}],"picture":null},{"events":[{"event":"Flipped","seat":1,"card":"BJ"},{"event":"Countered","seat":1,"target":2,"stack":9}],"picture":null}]}');
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1349080162;
