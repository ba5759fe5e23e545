//! The lines of one game, from its heading on.

use sheshbesh_engine::internal::backgammon::xgid::read_board;

use super::cells::{self, Content, Points, Row, expand_tabs, unreadable};
use super::columns::{Layout, Spacing, is_action, pair};
use crate::backgammon::formats::RecordError;
use crate::backgammon::formats::transcript::{
    Edit, Entry, Item, Transcript, Whose, WrittenGame, WrittenResult,
};
use crate::backgammon::game::{Rules, Seat};
use crate::patterns::patterns;
use crate::strategy::excerpt;

patterns! {
    PLAYERS = r"^\s*(.*?)\s*:\s*(\d+)\s+(.*?)\s*:\s*(\d+)\s*$";
    /// eXtreme Gammon's set-up: an XGID's board, and the doublings of the cube with their owner.
    SET_POS = r"(?i)^\s*;?\s*set\s+pos\s*=\s*([^/\s]*)(?:/(-?)(\d\d?))?";
    LIKE_A_MOVE = r"(?i)\b(?:bar|\d\d?)/(?:off|\d\d?)\b|\b[1-6][1-6]:|\b(?:doubles|takes|drops)\b";
    LIKE_A_RESULT = r"(?i)\b(?:wins?|won|winner|loses?|loss(?:es)?|lost|resign\w*|concede\w*|forfeit\w*|points?)\b";
}

enum Line {
    Row(Row, Spacing),
    SetUp(Result<[Edit; 3], String>),
    /// A result that names its winner.
    Named(Seat, Option<Points>),
    Prose(String),
}

/// Until it is added to a transcript, the first seat is that of the left column.
pub(super) struct GameText {
    pub names: [String; 2],
    written: WrittenGame,
    heading: Spacing,
    second_name: usize,
    lines: Vec<(usize, Line)>,
}

impl GameText {
    /// The game that a line like `Ann : 0   Ben : 0` heads.
    pub fn headed(line: &str, line_number: usize, number: u32) -> Option<Self> {
        let expanded = expand_tabs(line);
        let found = PLAYERS.captures(&expanded)?;
        let score = [2, 4].map(|group| found[group].parse().unwrap_or(u32::MAX));
        Some(Self {
            names: [1, 3].map(|group| found[group].to_owned()),
            written: WrittenGame {
                number: Some(number),
                score,
                line: Some(line_number),
                ..WrittenGame::default()
            },
            heading: Spacing::of(line, &expanded),
            second_name: expanded[..found.get(3)?.start()].chars().count(),
            lines: Vec::new(),
        })
    }

    pub fn add_line(&mut self, line: &str, number: usize) {
        let expanded = expand_tabs(line);
        let whole = SET_POS.captures(line).map(|found| Line::SetUp(set_up(&found)));
        if let Some(whole) = whole.or_else(|| self.named_result(&expanded)) {
            self.lines.push((number, whole));
        } else if !line.trim_start().starts_with([';', '#']) {
            let spacing = Spacing::of(line, &expanded);
            let rows = cells::rows(&expanded);
            match rows.first() {
                Some(first) if first.margin.is_none() && !first.prose.is_empty() => {
                    self.lines.push((number, Line::Prose(line.trim().into())));
                }
                _ => {
                    self.lines.extend(rows.into_iter().map(|row| (number, Line::Row(row, spacing))))
                }
            }
        }
    }

    fn named_result(&self, line: &str) -> Option<Line> {
        let unnumbered = line.trim_start().trim_start_matches(char::is_numeric).strip_prefix(')');
        let text = unnumbered.unwrap_or(line).trim_start();
        let result_of = |seat: Seat| {
            let name = &self.names[seat.index()];
            let (start, rest) = text.split_at_checked(name.len())?;
            let is_named = !name.is_empty() && start.to_lowercase() == name.to_lowercase();
            let rows = is_named.then(|| cells::rows(rest))?;
            let row = rows.first().filter(|row| row.prose.trim_matches(':').is_empty())?;
            match row.cells.first()?.content {
                Content::Wins(points) => Some(Line::Named(seat, Some(points))),
                Content::Loses(points) => Some(Line::Named(seat.other(), Some(points))),
                Content::Resigns { .. } => Some(Line::Named(seat.other(), None)),
                _ => None,
            }
        };
        let is_distinct = self.names[0].to_lowercase() != self.names[1].to_lowercase();
        Seat::BOTH.into_iter().filter(|_| is_distinct).find_map(result_of)
    }

    pub fn add_to(self, transcript: &mut Transcript, rules: Rules) -> Result<(), RecordError> {
        let rows = self.lines.iter().filter_map(|(_, line)| match line {
            Line::Row(row, spacing) => Some((row, *spacing)),
            _ => None,
        });
        let layout = Layout::of(self.heading, self.second_name, rows);
        let mut filling =
            Filling { game: self.written, results: Results::default(), is_turn_open: true };
        for (index, (number, line)) in self.lines.iter().enumerate() {
            match line {
                Line::Row(row, spacing) => {
                    let next = self.lines.get(index + 1).map(|(_, next)| next);
                    filling.row(row, *number, next, |cell| layout.whose(row, cell, *spacing));
                }
                Line::SetUp(edits) => filling.set_up(edits, *number),
                Line::Named(winner, points) => filling.results.named(*winner, *points, *number),
                Line::Prose(text) => {
                    let remark = filling.prose(text, *number);
                    let game = Some(transcript.games.len() + 1);
                    transcript.remarks.extend(remark.map(|remark| RecordError { game, ..remark }));
                }
            }
        }
        let mut game = filling.finish();
        if let Some(cube) = starting_cube(&self.lines).filter(|_| !rules.is_match()) {
            let item = Item::Edit(Edit::Cube(cube));
            game.entries.insert(
                0,
                Entry { item, whose: Whose::Unknown, move_number: None, line: game.line },
            );
        }
        let [left, right] = &self.names;
        if left != right && [right, left] == transcript.names.each_ref() {
            game.swap_seats();
        }
        transcript.add(game)
    }
}

/// Capitals are the left player's checkers, and a minus sign is that player's cube.
fn set_up(found: &regex_lite::Captures) -> Result<[Edit; 3], String> {
    let [right, left] = read_board(&found[1]).map_err(|cause| format!("bad Set Pos: {cause}"))?;
    let doublings = found.get(3).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0);
    let is_left = found.get(2).is_some_and(|sign| !sign.is_empty());
    let owner = (doublings > 0).then_some(if is_left { Seat::First } else { Seat::Second });
    let cube = 1u32.checked_shl(doublings).unwrap_or(0);
    Ok([Edit::Board([left, right]), Edit::Cube(cube), Edit::Owner(owner)])
}

/// A first double to more than 2 shows that the game began with automatic doubles.
fn starting_cube(lines: &[(usize, Line)]) -> Option<u32> {
    let rows = lines.iter().map_while(|(_, line)| match line {
        Line::SetUp(_) => None,
        Line::Row(row, _) => Some(row.cells.as_slice()),
        _ => Some(&[]),
    });
    let offered = rows.flatten().find_map(|cell| match cell.content {
        Content::Double(offered) => Some(offered),
        _ => None,
    });
    offered?.filter(|&offered| offered > 2 && offered.is_power_of_two()).map(|offered| offered / 2)
}

/// Everything that a game's lines say about its result.
#[derive(Default)]
struct Results {
    named: Option<WrittenResult>,
    wins: Option<WrittenResult>,
    loses: Option<WrittenResult>,
    /// A resignation, or a remark about the result, which shows only that the game is over.
    hint: Option<WrittenResult>,
    gives_up_match: bool,
}

fn result(winner: Whose, points: Option<Points>, line: usize) -> WrittenResult {
    WrittenResult {
        winner,
        points: points.and_then(|points| points.count),
        wins_match: points.is_some_and(|points| points.and_the_match),
        is_settlement: false,
        line: Some(line),
    }
}

impl Results {
    fn named(&mut self, winner: Seat, points: Option<Points>, line: usize) {
        let named = result(Whose::Sure(winner), points, line);
        // "Ann wins the match" below a game's own result sums up the file.
        if self.named.or(self.wins).is_none_or(|earlier| earlier.points.is_none()) {
            self.named = Some(named);
        }
    }

    fn best(&self) -> Option<WrittenResult> {
        let all = [self.named, self.wins, self.loses, self.hint].into_iter().flatten();
        let mut best = all.clone().next()?;
        best.points = all.clone().find_map(|result| result.points);
        best.wins_match = all.clone().any(|result| result.wins_match)
            && !(self.gives_up_match && best.points.is_some());
        Some(best)
    }
}

/// A written game that is being filled with entries.
struct Filling {
    game: WrittenGame,
    results: Results,
    /// Whether the order of turns says nothing about the next action.
    is_turn_open: bool,
}

impl Filling {
    fn push(&mut self, item: Item, whose: Whose, move_number: Option<usize>, line: usize) {
        let is_late =
            self.results.wins.is_some_and(|wins| wins.line < Some(line)) && item.is_action();
        let item =
            if is_late { Item::Unreadable("a move comes after the result".into()) } else { item };
        self.game.entries.push(Entry { item, whose, move_number, line: Some(line) });
    }

    fn row(
        &mut self,
        row: &Row,
        line: usize,
        next: Option<&Line>,
        whose_of: impl Fn(usize) -> Whose,
    ) {
        if !row.prose.is_empty() {
            self.push(unreadable(&row.prose), Whose::Unknown, row.number, line);
        }
        for (index, cell) in row.cells.iter().enumerate() {
            let mut whose = whose_of(index);
            if is_action(cell) && std::mem::take(&mut self.is_turn_open) {
                whose = first_mover(whose, row, next);
                if let Some(last) = self.game.entries.last_mut()
                    && matches!(last.item, Item::Edit(Edit::OnRoll))
                {
                    last.whose = whose;
                }
            }
            match cell.content {
                Content::Action(ref item) => self.push(item.clone(), whose, row.number, line),
                Content::Double(_) => self.push(Item::Double, whose, row.number, line),
                Content::Wins(points) => self.wins(whose, points, line),
                Content::Loses(points) => {
                    self.results.loses = Some(result(whose.other(), Some(points), line))
                }
                Content::Resigns { gives_up_match } => {
                    self.results.hint = Some(result(Whose::Unknown, None, line));
                    self.results.gives_up_match |= gives_up_match;
                }
                Content::NoRoll => {}
            }
        }
    }

    /// Some programs write the result twice. If the two differ, neither is believed.
    fn wins(&mut self, whose: Whose, points: Points, line: usize) {
        let first = self.results.wins.get_or_insert(result(whose, Some(points), line));
        first.wins_match |= points.and_the_match;
        if points.count.is_some() && first.winner != whose {
            first.winner = Whose::Unknown;
        }
    }

    fn set_up(&mut self, edits: &Result<[Edit; 3], String>, line: usize) {
        let items = match edits {
            Ok(edits) => {
                edits.iter().chain([&Edit::OnRoll]).map(|edit| Item::Edit(*edit)).collect()
            }
            Err(cause) => vec![Item::Unreadable(cause.clone())],
        };
        items.into_iter().for_each(|item| self.push(item, Whose::Unknown, None, line));
        self.is_turn_open = true;
    }

    /// A remark about a line that is passed over, although it could be a move or a result.
    fn prose(&mut self, text: &str, line: usize) -> Option<RecordError> {
        let is_like_a_move = LIKE_A_MOVE.is_match(text);
        if is_like_a_move && self.results.best().is_none() {
            self.push(unreadable(text), Whose::Unknown, None, line);
            return None;
        } else if LIKE_A_RESULT.is_match(text) {
            self.results.hint.get_or_insert(result(Whose::Unknown, None, line));
        } else if !is_like_a_move {
            return None;
        }
        Some(RecordError::at_line(line, format!("{} is taken for a remark", excerpt(text))))
    }

    fn finish(self) -> WrittenGame {
        WrittenGame { result: self.results.best(), ..self.game }
    }
}

/// A first action that has its row to itself is the right player's, if another row follows.
fn first_mover(by_column: Whose, row: &Row, next: Option<&Line>) -> Whose {
    let Some(Line::Row(next, _)) = next.filter(|_| pair(row).is_none()) else { return by_column };
    match by_column {
        _ if pair(next).is_some() => Whose::Sure(Seat::Second),
        Whose::Unknown if next.cells.iter().any(is_action) => Whose::Seems(Seat::Second),
        _ => by_column,
    }
}
