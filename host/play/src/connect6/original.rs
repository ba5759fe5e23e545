//! The player of 2014: MTD(f) over a table of values or a 64-18-1 network.

use std::sync::Arc;

use sheshbesh_engine::connect6::{Connect6, Method, Values, Verdict};
use sheshbesh_engine::internal::connect6::{INFINITY, Judge, Shape, ShapeNetwork};
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::net::{Game, WeightsError};
use sheshbesh_engine::strategy::Entry;

use crate::strategy::player::searched;
use crate::strategy::{Choice, Limit, NotationError, Player, Record, excerpt};
use crate::{CheckedFile, PlayerError};

/// The text of the built-in value file.
pub const USUAL_VALUES: &str = include_str!("values.txt");

/// Reads a value file: a name and a number on each line, for every shape and window.
pub fn read_values(text: &str) -> Result<Values, NotationError> {
    let shapes = Shape::ALL.map(|shape| format!("{shape:?}").to_uppercase());
    let names: Vec<_> =
        shapes.into_iter().chain((1..=6).map(|stones| format!("W{stones}"))).collect();
    let mut numbers = [None; 20];
    for (line, text) in (1..).zip(text.lines()) {
        let refuse = |why: String| Err(NotationError(format!("line {line}: {why}")));
        let text = text.split('#').next().unwrap_or_default();
        let words: Vec<_> =
            text.split([' ', '\t', '=', ':']).filter(|word| !word.is_empty()).collect();
        let place = words
            .first()
            .and_then(|word| names.iter().position(|name| name.eq_ignore_ascii_case(word)));
        let number = words.get(1).and_then(|word| word.replace('_', "").parse::<i32>().ok());
        match (
            place,
            number.filter(|number| words.len() == 2 && number.unsigned_abs() <= INFINITY as u32),
        ) {
            _ if words.is_empty() => {}
            // A title may stand on top.
            (None, None) if numbers == [None; 20] => {}
            (None, _) => {
                return refuse(format!("{} is not one of {}", excerpt(words[0]), names.join(" ")));
            }
            (Some(place), _) if numbers[place].is_some() => {
                return refuse(format!("{} is given twice", names[place]));
            }
            (Some(place), None) => {
                return refuse(format!(
                    "{} needs one whole number, of at most {INFINITY}",
                    names[place]
                ));
            }
            (Some(place), number) => numbers[place] = number,
        }
    }
    if let Some(missing) = numbers.iter().position(Option::is_none) {
        return Err(NotationError(format!("it has no line for {}", names[missing])));
    }
    let mut values = Values::default();
    values
        .shapes
        .iter_mut()
        .chain(&mut values.windows)
        .zip(numbers)
        .for_each(|(value, number)| *value = number.unwrap_or(0));
    Ok(values)
}

/// How the original judges a position.
#[derive(Clone)]
pub struct Evaluation(Kind);

#[derive(Clone)]
enum Kind {
    Static(Box<Values>),
    Learned(Arc<CheckedFile>),
}

impl Evaluation {
    /// By a table of values.
    pub fn by_values(values: Values) -> Self {
        Self(Kind::Static(Box::new(values)))
    }

    /// By the built-in table.
    pub fn usual() -> Self {
        Self::by_values(read_values(USUAL_VALUES).expect("the tests read the built-in values"))
    }

    /// By the 64-18-1 network in the bytes of a `.sbw` file.
    pub fn by_network(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = CheckedFile::new(bytes, Game::Connect6)?;
        ShapeNetwork::of(file.networks())?;
        Ok(Self(Kind::Learned(Arc::new(file))))
    }
}

/// The search with one of the original's evaluations.
#[derive(Clone)]
pub struct Original {
    evaluation: Evaluation,
    method: Method,
    limit: Limit,
    table: Vec<Entry>,
}

impl Original {
    /// A player with a table that suits its limit.
    pub fn new(evaluation: Evaluation, method: Method, limit: Limit) -> Self {
        Self { evaluation, method, limit, table: vec![Entry::EMPTY; limit.table_entries()] }
    }

    /// Searches within its limit.
    pub fn search(&mut self, board: &Connect6, analysing: bool) -> Option<Verdict> {
        let mut network;
        let judge: &mut dyn Judge = match &mut self.evaluation.0 {
            Kind::Static(values) => values.as_mut(),
            Kind::Learned(file) => {
                network = ShapeNetwork::of(file.networks()).expect("it has been checked");
                &mut network
            }
        };
        self.limit.spend(analysing, &|| false, &|_| (), |budget| {
            board.search(judge, self.method, &mut self.table, budget)
        })
    }
}

impl Player<Connect6> for Original {
    fn choose(&mut self, game: &Record<Connect6>) -> Result<Choice<Point>, PlayerError> {
        let thought = self.search(game.now(), false).map(|verdict| verdict.thought);
        searched(thought)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.table.fill(Entry::EMPTY);
        Ok(())
    }
}
