//! Rule files, for people to read and edit.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use sheshbesh_engine::lines::Run;
use sheshbesh_play::strategy::NotationError;

use super::rules::{
    Case, Comparison, Condition, HEAVIEST, LONGEST_RUN, Pattern, Rules, Strategy, Terminal, Tree,
};

const DEEPEST: usize = 100;
const MOST_NODES: usize = 5000;
const SIDES: [&str; 2] = ["own", "their"];
const SIGNS: [(&str, Comparison); 3] =
    [(">=", Comparison::AtLeast), ("=", Comparison::Exactly), ("<", Comparison::Below)];
/// By how many ends are blocked.
const LETTERS: [char; 3] = ['L', 'D', 'X'];

const ABOUT_TREES: &str = "\
# Each rule adds a weight to every free point, by the runs of one side's stones that meet there,
# and the heaviest point is played. L3 counts the directions with an open run of three, and D3 those
# with a blocked one. A test is >=, = or <.";
const ABOUT_CASES: &str = "\
# For each side, the first case that fits the four directions of a free point adds its weight, and
# the heaviest point is played. L3 is an open run of three, D3 is blocked at one end and X3 at both.
# 0 is no run, * is anything, and the order of the four does not matter.";

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Rules::Trees(trees) => {
                writeln!(f, "{ABOUT_TREES}")?;
                trees.iter().try_for_each(|(side, tree)| {
                    write!(f, "\nrule {}\n  ", SIDES[*side]).and_then(|()| write_tree(f, tree, 1))
                })
            }
            Rules::Switch(cases) => {
                writeln!(f, "{ABOUT_CASES}\n")?;
                cases.iter().try_for_each(|Case { pattern, weight }| {
                    let slots = pattern.slots().map(|slot| match slot {
                        None => "* ".into(),
                        Some(Run { length: 0, .. }) => "0 ".into(),
                        Some(Run { length, blocked }) => {
                            format!("{}{length}", LETTERS[usize::from(blocked)])
                        }
                    });
                    writeln!(f, "case {:5} {} add {weight}", SIDES[pattern.side], slots.join(" "))
                })
            }
        }
    }
}

fn write_tree(f: &mut fmt::Formatter<'_>, tree: &Tree, depth: usize) -> fmt::Result {
    let Tree::If(Condition { terminal, comparison, count }, branches) = tree else {
        return writeln!(f, "add {}", tree.weight(&Default::default(), &mut |_| ()));
    };
    let indent = "  ".repeat(depth);
    let letter = LETTERS[usize::from(terminal.is_blocked)];
    write!(f, "if {letter}{} {} {count}", terminal.length, SIGNS[*comparison as usize].0)?;
    if matches!(branches[0], Tree::Add(_)) { write!(f, " ") } else { write!(f, "\n{indent}  ") }?;
    write_tree(f, &branches[0], depth + 1)?;
    write!(f, "{indent}else ")?;
    write_tree(f, &branches[1], depth)
}

struct Parser<Words: Iterator> {
    words: Peekable<Words>,
    line: usize,
    nodes: usize,
}

impl<Words: Iterator<Item = (usize, String)>> Parser<Words> {
    /// What `read` makes of the next word, which has to be `wanted`.
    fn take<T>(&mut self, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, String> {
        let word;
        (self.line, word) = self.words.next().ok_or(format!("{wanted} is missing at the end"))?;
        read(&word).ok_or_else(|| {
            format!("{:?} is not {wanted}", word.chars().take(30).collect::<String>())
        })
    }

    fn choice(&mut self, words: &[&str]) -> Result<usize, String> {
        self.take(&format!("`{}`", words.join("` or `")), |word| {
            words.iter().position(|known| *known == word)
        })
    }

    fn weight(&mut self) -> Result<i64, String> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err(format!("a strategy may have at most {MOST_NODES} weights"));
        }
        self.take("a whole number of at most a billion", |word| {
            word.parse().ok().filter(|weight| (-HEAVIEST..=HEAVIEST).contains(weight))
        })
    }

    fn tree(&mut self, depth: usize) -> Result<Tree, String> {
        if self.choice(&["add", "if"])? == 0 {
            return self.weight().map(Tree::Add);
        } else if depth >= DEEPEST {
            return Err(format!("a rule may be at most {DEEPEST} tests deep"));
        }
        let Run { length, blocked } = self
            .take("one of L1 to L5 and D1 to D5", |word| run(word).filter(|run| run.blocked < 2))?;
        let comparison = SIGNS[self.choice(&SIGNS.map(|sign| sign.0))?].1;
        let count =
            self.take("a count from 0 to 4", |word| word.parse().ok().filter(|&count| count <= 4))?;
        let yes = self.tree(depth + 1)?;
        let _ = self.choice(&["else"])?;
        let no = self.tree(depth + 1)?;
        Ok(Tree::If(
            Condition { terminal: Terminal { length, is_blocked: blocked > 0 }, comparison, count },
            Box::new([yes, no]),
        ))
    }

    fn case(&mut self) -> Result<Case, String> {
        let side = self.choice(&SIDES)?;
        let mut slots = [None; 4];
        for slot in &mut slots {
            *slot = self.take("a run such as L3, D3 or X3, or 0 or *", |word| match word {
                "*" => Some(None),
                "0" => Some(Some(Run::default())),
                _ => run(word).map(Some),
            })?;
        }
        self.choice(&["add"])?;
        Ok(Case { pattern: Pattern::new(side, slots), weight: self.weight()? })
    }

    fn rules(&mut self) -> Result<Rules, String> {
        let mut trees = Vec::new();
        let mut cases = Vec::new();
        let kind = self.choice(&["rule", "case"])?;
        loop {
            match kind {
                0 => trees.push((self.choice(&SIDES)?, self.tree(0)?)),
                _ => cases.push(self.case()?),
            }
            if self.words.peek().is_none() {
                return Ok(if kind == 0 { Rules::Trees(trees) } else { Rules::Switch(cases) });
            }
            self.choice(&["rule", "case"][kind..=kind])?;
        }
    }
}

fn run(word: &str) -> Option<Run> {
    let blocked =
        LETTERS.iter().position(|letter| word.starts_with(letter.to_ascii_lowercase()))? as u8;
    Some(Run {
        length: word[1..].parse().ok().filter(|length| (1..=LONGEST_RUN).contains(length))?,
        blocked,
    })
}

impl FromStr for Strategy {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let words_of = |(number, line): (usize, &str)| {
            let line = line.split('#').next().unwrap_or_default().to_lowercase();
            let spaced = line.replace('=', " = ").replace("> =", " >=").replace('<', " < ");
            spaced.split_whitespace().map(|word| (number, word.to_owned())).collect::<Vec<_>>()
        };
        let mut lines =
            (1..).zip(text.lines()).map(words_of).filter(|words| !words.is_empty()).peekable();
        // A title may stand on top.
        lines.next_if(|words| {
            !words.iter().any(|(_, word)| ["own", "their", "if", "add"].contains(&word.as_str()))
        });
        let mut parser = Parser { words: lines.flatten().peekable(), line: 1, nodes: 0 };
        parser
            .rules()
            .map(Self)
            .map_err(|fault| NotationError(format!("line {}: {fault}", parser.line)))
    }
}
