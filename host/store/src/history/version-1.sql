-- Days are written as 2026-03-15, and moments as seconds since 1970. Positions are XGIDs in which
-- the player is at the bottom.

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Four bytes for each decision and each end of a game: the same in every file format.
    trace BLOB NOT NULL UNIQUE,
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    opponent TEXT NOT NULL,
    seat INTEGER NOT NULL,
    -- 0 for money.
    length INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    decisions INTEGER NOT NULL,
    loss REAL NOT NULL,
    -- As a .mat file, unless that format cannot hold it.
    record TEXT
);
CREATE INDEX matches_by_day ON matches (day, id);

CREATE TABLE tallies (
    match INTEGER NOT NULL, kind INTEGER NOT NULL,
    decisions INTEGER NOT NULL, loss REAL NOT NULL, mistakes INTEGER NOT NULL,
    PRIMARY KEY (match, kind)
) WITHOUT ROWID;

CREATE TABLE mistakes (
    match INTEGER NOT NULL, kind INTEGER NOT NULL,
    position TEXT NOT NULL, made TEXT NOT NULL, loss REAL NOT NULL
);
CREATE INDEX mistakes_by_kind ON mistakes (kind, loss);
CREATE INDEX mistakes_by_match ON mistakes (match);
CREATE INDEX mistakes_by_position ON mistakes (position);

-- The schedule is that of FSRS. It is null until a problem has been tried.
CREATE TABLE problems (
    position TEXT PRIMARY KEY, loss REAL NOT NULL,
    due INTEGER, tried INTEGER, state INTEGER, stability REAL, difficulty REAL,
    tries INTEGER, lapses INTEGER
) WITHOUT ROWID;
CREATE INDEX problems_by_due ON problems (due, loss);

-- The triggers keep these sums, so that showing progress never reads every match.
CREATE TABLE months (
    month TEXT PRIMARY KEY,
    matches INTEGER NOT NULL, decisions INTEGER NOT NULL, loss REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE kinds (
    kind INTEGER PRIMARY KEY,
    decisions INTEGER NOT NULL, loss REAL NOT NULL, mistakes INTEGER NOT NULL
);
CREATE TABLE names (name TEXT PRIMARY KEY, matches INTEGER NOT NULL) WITHOUT ROWID;

CREATE TRIGGER match_added AFTER INSERT ON matches BEGIN
    INSERT INTO months VALUES (substr(new.day, 1, 7), 1, new.decisions, new.loss)
    ON CONFLICT DO UPDATE
    SET matches = matches + 1, decisions = decisions + new.decisions, loss = loss + new.loss;
    INSERT INTO names VALUES (new.player, 1) ON CONFLICT DO UPDATE SET matches = matches + 1;
END;

CREATE TRIGGER match_removed AFTER DELETE ON matches BEGIN
    UPDATE months
    SET matches = matches - 1, decisions = decisions - old.decisions, loss = loss - old.loss
    WHERE month = substr(old.day, 1, 7);
    DELETE FROM months WHERE matches = 0;
    UPDATE names SET matches = matches - 1 WHERE name = old.player;
    DELETE FROM names WHERE matches = 0;
    DELETE FROM tallies WHERE match = old.id;
    DELETE FROM mistakes WHERE match = old.id;
END;

CREATE TRIGGER tally_added AFTER INSERT ON tallies BEGIN
    INSERT INTO kinds VALUES (new.kind, new.decisions, new.loss, new.mistakes)
    ON CONFLICT DO UPDATE
    SET decisions = decisions + new.decisions, loss = loss + new.loss,
        mistakes = mistakes + new.mistakes;
END;

CREATE TRIGGER tally_removed AFTER DELETE ON tallies BEGIN
    UPDATE kinds
    SET decisions = decisions - old.decisions, loss = loss - old.loss,
        mistakes = mistakes - old.mistakes
    WHERE kind = old.kind;
END;

-- A problem that has been tried keeps its schedule.
CREATE TRIGGER mistake_removed AFTER DELETE ON mistakes BEGIN
    DELETE FROM problems
    WHERE position = old.position AND due IS NULL
        AND NOT EXISTS (SELECT 1 FROM mistakes WHERE position = old.position);
END;
