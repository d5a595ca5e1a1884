PRAGMA application_id = 1650946662;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
INSERT INTO "entries" VALUES(1,0,'{"kind":"begun","standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(1,1,'{"kind":"opened","dice":[3,1],"standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(1,2,'{"kind":"rolled","side":"light","dice":[3,1],"source":"opening","standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"light","phase":"to-play","dice":[3,1],"cube":1}}');
INSERT INTO "entries" VALUES(1,3,'{"kind":"warned","side":"light","dice":[3,1],"fault":"wrong-distance","seen":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"light","phase":"to-play","dice":[3,1],"cube":1}}');
INSERT INTO "entries" VALUES(1,4,'{"kind":"played","side":"light","dice":[3,1],"acceptance":"let-stand","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(1,5,'{"kind":"rolled","side":"dark","dice":[6,2],"source":"rolled","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-play","dice":[6,2],"cube":1}}');
INSERT INTO "entries" VALUES(1,6,'{"kind":"played","side":"dark","dice":[6,2],"acceptance":"legal","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(1,7,'{"kind":"rolled","side":"light","dice":[5,5],"source":"rolled","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-play","dice":[5,5],"cube":1}}');
INSERT INTO "entries" VALUES(1,8,'{"kind":"undone","side":"dark","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-play","dice":[6,2],"cube":1,"kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,9,'{"kind":"played","side":"dark","dice":[6,2],"acceptance":"legal","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1,"kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,10,'{"kind":"paused","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1,"paused":true,"kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,11,'{"kind":"resumed","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":1,"kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,12,'{"kind":"doubled","side":"light","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"doubled","cube":1,"kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,13,'{"kind":"took","side":"dark","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-roll","cube":2,"cube_owner":"dark","kept":[[5,5]]}}');
INSERT INTO "entries" VALUES(1,14,'{"kind":"rolled","side":"light","dice":[5,5],"source":"again","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-play","dice":[5,5],"cube":2,"cube_owner":"dark"}}');
INSERT INTO "entries" VALUES(1,15,'{"kind":"offered","side":"dark","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"to-play","dice":[5,5],"cube":2,"cube_owner":"dark","resignation":["dark",1]}}');
INSERT INTO "entries" VALUES(1,16,'{"kind":"resigned","side":"dark","standing":{"position":{"light":[0,0,0,0,0,1,4,0,3,1,0,0,0,4,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,1,0,0,0,1,0,0,0],"waiting":[0,0]},"player":"light","phase":"over","cube":2,"cube_owner":"dark","result":["light",2]}}');
INSERT INTO "entries" VALUES(2,0,'{"kind":"begun","standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(2,1,'{"kind":"opened","dice":[2,4],"standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-roll","cube":1}}');
INSERT INTO "entries" VALUES(2,2,'{"kind":"rolled","side":"dark","dice":[2,4],"source":"opening","standing":{"position":{"light":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"dark":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"waiting":[0,0]},"player":"dark","phase":"to-play","dice":[2,4],"cube":1}}');
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        series INTEGER NOT NULL,  -- the id of the first game of its match or series
        began TEXT NOT NULL,
        setup TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,1,'2026-12-25T03:10:12','{"variant":{"name":"backgammon"},"number":1,"score":[0,0],"first_plays":"light","light_seat":"near","is_crawford":false,"terms":{"variant":null,"house_rules":{"name":"acey-deucey"},"length":5,"money":false,"crawford":true,"jacoby":false,"opening":"auto","own_dice":false,"names":["\u00c5se","O''Neil"]}}');
INSERT INTO "games" VALUES(2,1,'2026-12-25T03:10:12','{"variant":{"name":"backgammon"},"number":2,"score":[2,0],"first_plays":"dark","light_seat":"far","is_crawford":false,"terms":{"variant":null,"house_rules":{"name":"acey-deucey"},"length":5,"money":false,"crawford":true,"jacoby":false,"opening":"auto","own_dice":false,"names":["\u00c5se","O''Neil"]}}');
CREATE TABLE pictures (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        bytes INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, number)
    );
COMMIT;
