PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (site TEXT, login TEXT, id TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (site, login));
INSERT INTO "accounts" VALUES('lichess','ada','ada','Ada');
INSERT INTO "accounts" VALUES('chesscom','ada','7001','Ada');
CREATE TABLE addresses (site TEXT, path TEXT, moved_to TEXT, PRIMARY KEY (site, path));
CREATE TABLE games (account TEXT, id TEXT, ended INTEGER NOT NULL, category TEXT NOT NULL, rated INTEGER NOT NULL, white INTEGER NOT NULL, pgn TEXT NOT NULL, PRIMARY KEY (account, id));
INSERT INTO "games" VALUES('lichess/ada','g0000003',1736188500000,'blitz',1,1,'[Date "2025.01.06"]
[White "Ada"]
[Black "rival3"]
[Result "1/2-1/2"]
[Event "rated blitz game"]
[Site "https://lichess.org/g0000003"]
[Variant "Standard"]
[TimeControl "300+0"]
[WhiteElo "1499"]
[BlackElo "1550"]
[WhiteRatingDiff "+1"]
[BlackRatingDiff "-1"]
[UTCDate "2025.01.06"]
[UTCTime "18:30:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1/2-1/2
');
INSERT INTO "games" VALUES('lichess/ada','g0000002',1736187900000,'blitz',1,0,'[Date "2025.01.06"]
[White "rival2"]
[Black "Ada"]
[Result "1-0"]
[Event "rated blitz game"]
[Site "https://lichess.org/g0000002"]
[Variant "Standard"]
[TimeControl "300+0"]
[WhiteElo "1521"]
[BlackElo "1507"]
[WhiteRatingDiff "+8"]
[BlackRatingDiff "-8"]
[UTCDate "2025.01.06"]
[UTCTime "18:20:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1-0
');
INSERT INTO "games" VALUES('lichess/ada','g0000001',1736187300000,'blitz',1,1,'[Date "2025.01.06"]
[White "Ada"]
[Black "rival1"]
[Result "1-0"]
[Event "rated blitz game"]
[Site "https://lichess.org/g0000001"]
[Variant "Standard"]
[TimeControl "300+0"]
[WhiteElo "1500"]
[BlackElo "1477"]
[WhiteRatingDiff "+7"]
[BlackRatingDiff "-7"]
[UTCDate "2025.01.06"]
[UTCTime "18:10:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1-0
');
INSERT INTO "games" VALUES('chesscom/7001','uuid-g0000001',1736187300000,'blitz',1,1,'[Date "2025.01.06"]
[White "Ada"]
[Black "rival1"]
[Result "1-0"]
[Event "Live Chess"]
[Site "Chess.com"]
[TimeControl "300"]
[WhiteElo "1507"]
[BlackElo "1470"]
[EndDate "2025.01.06"]
[EndTime "18:15:00"]
[Link "https://www.chess.com/game/live/g0000001"]
[UTCDate "2025.01.06"]
[UTCTime "18:10:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1-0
');
INSERT INTO "games" VALUES('chesscom/7001','uuid-g0000002',1736187900000,'blitz',1,0,'[Date "2025.01.06"]
[White "rival2"]
[Black "Ada"]
[Result "1-0"]
[Event "Live Chess"]
[Site "Chess.com"]
[TimeControl "300"]
[WhiteElo "1529"]
[BlackElo "1499"]
[EndDate "2025.01.06"]
[EndTime "18:25:00"]
[Link "https://www.chess.com/game/live/g0000002"]
[UTCDate "2025.01.06"]
[UTCTime "18:20:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1-0
');
INSERT INTO "games" VALUES('chesscom/7001','uuid-g0000003',1736188500000,'blitz',1,1,'[Date "2025.01.06"]
[White "Ada"]
[Black "rival3"]
[Result "1/2-1/2"]
[Event "Live Chess"]
[Site "Chess.com"]
[TimeControl "300"]
[WhiteElo "1500"]
[BlackElo "1549"]
[EndDate "2025.01.06"]
[EndTime "18:35:00"]
[Link "https://www.chess.com/game/live/g0000003"]
[UTCDate "2025.01.06"]
[UTCTime "18:30:00"]

1. e4 { [%clk 0:00:59] } 1... e5 { [%clk 0:00:58] } 2. Nf3 { [%clk 0:00:57] } 2... Nc6 { [%clk 0:00:56] } 3. Bc4 { [%clk 0:00:55] } 3... Nd4 { [%clk 0:00:54] } 4. Nxe5 { [%clk 0:00:53] } 4... Qg5 { [%clk 0:00:52] } 5. Nxf7 { [%clk 0:00:51] } 5... Qxg2 { [%clk 0:00:50] } 6. Rf1 { [%clk 0:00:49] } 6... Qxe4+ { [%clk 0:00:48] } 1/2-1/2
');
CREATE TABLE in_play (account TEXT, id TEXT, PRIMARY KEY (account, id));
CREATE TABLE months (account TEXT, month TEXT, etag TEXT, final INTEGER NOT NULL, PRIMARY KEY (account, month));
INSERT INTO "months" VALUES('chesscom/7001','2025/01','W/"f636fd602a53b6be07f161b41c7e9d4fb382193c"',1);
CREATE TABLE spans (account TEXT, scope TEXT, low INTEGER, high INTEGER, PRIMARY KEY (account, scope, high));
INSERT INTO "spans" VALUES('lichess/ada','',1356998400070,1736188200000);
CREATE INDEX games_in_order ON games (account, ended, category, rated);
COMMIT;
