//! The tables of each kind of database. A released migration is never changed: a new one follows it.

use crate::schema::Schema;

/// What the Pikk Pakk learners know. Graph 0 has seen people's games alone, and graph 1 self-play as
/// well.
pub const PIKKPAKK_KNOWLEDGE: Schema = Schema {
    name: "Pikk Pakk knowledge",
    application_id: *b"SBpp",
    migrations: &["
        CREATE TABLE edges (
            graph INTEGER, position BLOB, move INTEGER, q REAL NOT NULL,
            PRIMARY KEY (graph, position, move)
        ) WITHOUT ROWID;
        CREATE TABLE games (id TEXT PRIMARY KEY NOT NULL, moves TEXT NOT NULL);
        CREATE TABLE graphs (
            graph INTEGER PRIMARY KEY,
            games INTEGER NOT NULL, positions INTEGER NOT NULL, schooling INTEGER NOT NULL
        );
        INSERT INTO graphs VALUES (0, 0, 0, 0), (1, 0, 0, 0)"],
};

/// A Connect6 opening book, with a table for each colour.
pub const OPENING_BOOK: Schema = Schema {
    name: "an opening book",
    application_id: *b"SBob",
    migrations: &["
        CREATE TABLE black (
            position TEXT NOT NULL, turn TEXT NOT NULL,
            known INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
            PRIMARY KEY (position, turn)
        );
        CREATE TABLE white (
            position TEXT NOT NULL, turn TEXT NOT NULL,
            known INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
            PRIMARY KEY (position, turn)
        )"],
};

/// A backgammon player's matches, mistakes and practice.
pub const HISTORY: Schema = Schema {
    name: "a player's history",
    application_id: *b"SBhi",
    migrations: &[include_str!("history/version-1.sql")],
};
