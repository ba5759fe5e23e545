//! The opening book: one SQLite table for each colour, up to the sixth turn.

use std::path::{Path, PathBuf};

use bytemuck::Zeroable;
use serde::Serialize;
use sheshbesh_engine::connect6::{Connect6, SIZE};
use sheshbesh_engine::internal::connect6::book_entry;
use sheshbesh_engine::internal::format::{BLOCK, FileHeader, NetworkHeader};
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::net::Role;
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::internal::strategy::bytes_before_book;
use sheshbesh_play::strategy::{Game, Network, Record};
use sheshbesh_store::internal::rusqlite::{self, Connection, params};
use sheshbesh_store::internal::{OPENING_BOOK, in_file};

use crate::DatabaseError;
use crate::quantize::{with_header, write_blocks};

const TABLES: [&str; 2] = ["white", "black"];
/// What a weight file's header can count.
const MOST_ENTRIES: usize = u16::MAX as usize;

/// A turn that the book knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The stones before it, in an order in which they can be played.
    pub position: String,
    /// Its own stones.
    pub turn: String,
    /// Whether it was added as a known opening.
    pub known: bool,
    /// The games that it was played in.
    pub games: u32,
    /// Those that its side won.
    pub wins: u32,
}

/// An opening book in a file.
pub struct Book {
    connection: Connection,
    path: PathBuf,
}

impl Book {
    /// Opens a book. A new one is empty.
    pub fn open(path: &Path) -> Result<Self, DatabaseError> {
        Ok(Self { connection: OPENING_BOOK.open(path)?, path: path.to_owned() })
    }

    /// Adds the first six turns of some games, all or none. Those of a game that is not over count
    /// as known openings, and the others by how they have done.
    pub fn add(
        &mut self,
        games: impl IntoIterator<Item = Record<Connect6>>,
    ) -> Result<(), DatabaseError> {
        let add = |connection: &mut Connection| {
            let change = connection.transaction()?;
            for game in games {
                for start in [0, 1, 3, 5, 7, 9] {
                    let Some(stones) = game.moves().get(..start + 1 + usize::from(start > 0))
                    else {
                        continue;
                    };
                    let mover = mover_of(start);
                    let (position, turn) = least_reflection(stones, start);
                    let is_played = game.outcome().is_some();
                    let is_won =
                        game.outcome().is_some_and(|outcome| outcome.points_for(mover) == 2);
                    let statement = format!(
                        "INSERT INTO {} VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET known = known | ?3, games = games + ?4, wins = wins + ?5",
                        TABLES[mover.index()],
                    );
                    change.execute(
                        &statement,
                        params![position, turn, !is_played, is_played, is_won],
                    )?;
                }
            }
            change.commit()
        };
        add(&mut self.connection).map_err(in_file(&self.path))
    }

    /// Every turn, the earliest first, and within a position the best.
    pub fn moves(&self) -> Result<Vec<BookMove>, DatabaseError> {
        let query = "SELECT position, turn, known, games, wins FROM (SELECT * FROM black UNION ALL SELECT * FROM white)
                     ORDER BY length(position) - length(replace(position, ' ', '')), position <> 'start', position, known DESC, (wins + 1.0) / (games + 2) DESC, turn";
        let read = |row: &rusqlite::Row| {
            Ok(BookMove {
                position: row.get(0)?,
                turn: row.get(1)?,
                known: row.get(2)?,
                games: row.get(3)?,
                wins: row.get(4)?,
            })
        };
        self.connection
            .prepare(query)
            .and_then(|mut query| query.query_map([], read)?.collect())
            .map_err(in_file(&self.path))
    }

    /// A weight file with the network and, for each position, the book's best turn if that is known
    /// or has won more than it has not, in place of any earlier book. It also gives how many
    /// positions those are.
    pub fn compile(&self, network: &Network<Connect6>) -> Result<(Vec<u8>, usize), DatabaseError> {
        let mut moves = self.moves()?;
        let mut entries = Vec::new();
        moves.dedup_by(|later, best| later.position == best.position);
        moves.retain(|best| best.known || best.wins > best.games / 2);
        moves.truncate(MOST_ENTRIES / 2);
        for BookMove { position, turn, .. } in &moves {
            let game = Connect6::default()
                .read_position(&format!("{} {turn}", position.replace("start", "")));
            let game = game
                .map_err(|fault| format!("its turn {turn:?} after {position:?} is wrong: {fault}"))
                .map_err(in_file(&self.path))?;
            entries.extend(
                game.history()
                    .skip(game.moves().len().saturating_sub(2))
                    .map(|(board, point)| book_entry(&board, point)),
            );
        }
        entries.sort_by_key(|entry| entry.key);
        entries.dedup_by_key(|entry| entry.key);
        let header: FileHeader = bytemuck::pod_read_unaligned(&network.bytes()[..BLOCK]);
        let (mut file, parts) = match bytes_before_book(network) {
            Some(before) => (before.to_vec(), header.networks),
            None => (network.bytes().to_vec(), header.networks + 1),
        };
        write_blocks(
            &mut file,
            &[NetworkHeader {
                role: Role::Book as u16,
                inputs: entries.len() as u16,
                ..NetworkHeader::zeroed()
            }],
        );
        write_blocks(&mut file, &entries);
        Ok((with_header(file, Connect6::GAME, parts), moves.len()))
    }
}

fn mover_of(stone: usize) -> Colour {
    Colour::BOTH[usize::from(stone.div_ceil(2).is_multiple_of(2))]
}

/// The stones before `start` and those from it on, in the same words however the board is turned
/// and in whatever order they came.
fn least_reflection(stones: &[Point], start: usize) -> (String, String) {
    let words =
        |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
    let reflect = |way| {
        let sorted = |numbers: &mut dyn Iterator<Item = usize>| {
            let mut points: Vec<_> =
                numbers.map(|number| stones[number].reflected(SIZE, way)).collect();
            points.sort();
            points
        };
        let mut sides = Colour::BOTH.map(|colour| {
            sorted(&mut (0..start).filter(|&stone| mover_of(stone) == colour)).into_iter()
        });
        let position: Vec<_> =
            (0..start).filter_map(|stone| sides[mover_of(stone).index()].next()).collect();
        (position, sorted(&mut (start..stones.len())))
    };
    let (position, turn) = (0..8).map(reflect).min().unwrap_or_default();
    (if start == 0 { "start".into() } else { words(&position) }, words(&turn))
}
