PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE lines (
            engine TEXT NOT NULL,
            nodes INTEGER NOT NULL,
            asked INTEGER NOT NULL,  -- how many lines shared those nodes
            position TEXT NOT NULL,
            rank INTEGER NOT NULL,
            cp INTEGER,
            mate INTEGER,
            moves TEXT NOT NULL,
            PRIMARY KEY (engine, nodes, asked, position, rank)
        ) WITHOUT ROWID;
INSERT INTO "lines" VALUES('Mock 1',1000,1,'rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2',1,NULL,-1,'d8h4');
INSERT INTO "lines" VALUES('Mock 1',1000,1,'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',1,31,NULL,'e2e4 e7e5');
INSERT INTO "lines" VALUES('Mock 1',1000,1,'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 g1f3',1,-18,NULL,'e7e5');
COMMIT;
