//! Alpha-beta for games whose positions are small enough to copy: draughts and Pikk Pakk.
//!
//! It deepens one ply at a time, tries the table's move first and the others by their record,
//! searches late moves less deeply, and gives up on lines that a shallow search finds hopeless.

use heapless::Vec;

use super::{Bound, Evaluator, Meter, PROVED, Score, Searcher, Table, Thought, WIN};

const MOST_PLIES: usize = 64;
/// The most earlier positions among which a repetition is looked for.
const LONGEST_PAST: usize = 100;
/// Room for the moves of one position, and for those of a whole line of ordinary ones.
const MOST_MOVES: usize = 256;
const STACK: usize = 1024;
/// A move's lowest bits name it in the table and in the records.
const NAME: u64 = 0xfff;
/// Its highest byte is free, and holds its rank while it is on the stack.
const RANK: u32 = 56;

/// The moves of every position from the root to the one in hand.
pub(crate) type MoveStack = Vec<u64, STACK>;

/// A position in the search.
pub(crate) trait Node: Copy {
    /// By how much a search of one ply less may be wrong.
    const MARGIN: Score;

    fn key(&self) -> u64;
    /// How many of the last plies could be taken back by further moves.
    fn reversible(&self) -> usize;
    /// 1 or -1 if the side to move has won or lost, and 0 for a draw by a count of moves. Having no
    /// move loses, and need not be reported here unless it overrules a draw.
    fn verdict(&self) -> Option<Score>;
    /// Whether the side to move is in the middle of an exchange, and cannot choose to stop.
    fn is_forced(&self) -> bool;
    /// Whether the other side threatens something that the network should not be asked about.
    fn is_threatened(&self) -> bool;
    fn push_moves(&self, moves: &mut MoveStack);
    /// Whether a move matters too much to be searched less deeply.
    fn is_weighty(&self, chosen: u64) -> bool;
    /// Whether the side to move will still be to move after its one move.
    #[inline(always)]
    fn moves_again(&self) -> bool {
        false
    }
    fn after(&self, chosen: u64) -> Self;
    /// The value of a position that is not forced, if the side to move has a move.
    fn value(&self, valuer: &mut Evaluator) -> Option<Score>;
}

struct Search<'a, 'w, Move> {
    valuer: &'a mut Evaluator<'w>,
    table: Table<'a>,
    meter: Meter<'a, Move>,
    moves: MoveStack,
    /// For each move's name, how often it has lately been best, out of 4096.
    records: [u16; NAME as usize + 1],
    /// The keys of the positions before the root and on the way from it.
    keys: [u64; LONGEST_PAST + MOST_PLIES],
    /// The best move at the root so far, with its score.
    best: (u64, Score),
}

/// Searches `root`. `past` gives the positions that it may repeat, latest first.
pub(crate) fn alpha_beta<N: Node, Move: Copy>(
    root: &N,
    past: impl Iterator<Item = N>,
    Searcher { valuer, table, budget }: Searcher<Move>,
    as_move: impl Fn(u64) -> Move,
) -> Option<Thought<Move>> {
    let mut search = Search {
        valuer,
        table: Table::new(table),
        meter: Meter::new(budget),
        moves: Vec::new(),
        records: [0; _],
        keys: [0; _],
        best: (0, 0),
    };
    // An array that starts as anything but zeros is built apart and copied, in 8 KiB more of stack.
    search.records.fill(2048);
    search.keys[..LONGEST_PAST]
        .iter_mut()
        .rev()
        .zip(past)
        .for_each(|(key, node)| *key = node.key());
    root.push_moves(&mut search.moves);
    search.best.0 = *search.moves.first()?;
    let is_forced = search.moves.len() == 1;
    let mut thought = Thought::new(as_move(search.best.0), 0, 0, 0);
    while let Some(depth) = search.meter.next_depth(&mut thought, is_forced) {
        let mut window =
            if depth < 4 || thought.score.abs() >= PROVED { 2 * WIN } else { N::MARGIN };
        let mut alpha = thought.score - window;
        let mut beta = thought.score + window;
        loop {
            search.moves.clear();
            let score = search.node(root, depth.into(), 0, alpha, beta);
            window *= 3;
            match Bound::of(score, alpha, beta) {
                _ if search.meter.is_stopped() => break,
                Bound::AtMost => alpha = score - window,
                Bound::AtLeast => beta = score + window,
                _ => break,
            }
        }
        let depth = search.meter.reached(depth);
        thought = Thought::new(as_move(search.best.0), search.best.1, depth, 0);
    }
    Some(thought)
}

impl<Move: Copy> Search<'_, '_, Move> {
    fn node<N: Node>(
        &mut self,
        node: &N,
        mut depth: i32,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let won = WIN - ply as Score;
        if self.meter.spend() && ply > 0 {
            return 0;
        } else if let Some(verdict) = node.verdict().filter(|_| ply > 0) {
            return verdict * won;
        }
        let key = node.key();
        let here = LONGEST_PAST + ply;
        let earlier = &self.keys[here.saturating_sub(node.reversible())..here];
        if ply > 0 && earlier.iter().rev().skip(1).step_by(2).any(|&earlier| earlier == key) {
            return 0;
        }
        let is_forced = node.is_forced();
        let is_pv = beta - alpha > 1;
        if ply + 1 >= MOST_PLIES || self.moves.len() + MOST_MOVES > STACK {
            return if is_forced { 0 } else { node.value(self.valuer).unwrap_or(-won) };
        } else if depth <= 0 && !is_forced {
            if depth < 0 || !node.is_threatened() {
                return node.value(self.valuer).unwrap_or(-won);
            }
            depth = 1;
        }
        self.keys[here] = key;

        let known = if depth > 0 { self.table.find(key, ply) } else { None };
        let deep_enough =
            known.filter(|entry| !is_pv && i32::from(entry.depth) >= depth && ply > 0);
        if let Some(score) = deep_enough.and_then(|entry| entry.answers(alpha, beta)) {
            return score;
        }
        if depth >= 3 && !is_pv && ply > 0 && beta.abs() < PROVED / 2 {
            let margin = N::MARGIN * depth;
            let shallow = depth * 2 / 5;
            let score = self.node(node, shallow, ply, beta + margin - 1, beta + margin);
            if score >= beta + margin {
                return if score >= PROVED { score } else { score - margin };
            }
        }
        let first = self.moves.len();
        node.push_moves(&mut self.moves);
        let favourite =
            if ply == 0 { Some(self.best.0 & NAME) } else { known.map(|entry| entry.best.into()) };
        let (score, best) = self.try_moves(node, first, favourite, (depth, ply), (alpha, beta));
        self.moves.truncate(first);
        if depth > 0 && !self.meter.is_stopped() {
            self.table.store(key, ply, depth, (score, Bound::of(score, alpha, beta)), best as u16);
        }
        score
    }

    /// Searches the moves from `first` on, and returns the best score and its move's name.
    #[inline(always)]
    fn try_moves<N: Node>(
        &mut self,
        node: &N,
        first: usize,
        favourite: Option<u64>,
        (depth, ply): (i32, usize),
        (alpha, beta): (Score, Score),
    ) -> (Score, u64) {
        let end = self.moves.len();
        let is_pv = beta - alpha > 1;
        for chosen in &mut self.moves[first..] {
            let record = u64::from(self.records[(*chosen & NAME) as usize] >> 4).min(254);
            *chosen |= if favourite == Some(*chosen & NAME) { 255 } else { record } << RANK;
        }
        // A move that is forced costs no depth.
        let deeper = if end - first == 1 && depth > 0 { depth } else { depth - 1 };
        let mut score = ply as Score - WIN;
        let mut best = first;
        for place in first..end {
            let rest = &mut self.moves[place..end];
            let highest = (1..rest.len())
                .fold(0, |highest, at| if rest[at] > rest[highest] { at } else { highest });
            rest.swap(0, highest);
            let chosen = rest[0] & ((1 << RANK) - 1);
            let tried = place - first;
            let next = node.after(chosen);
            let alpha = alpha.max(score);
            let is_late =
                depth >= 2 && tried >= if is_pv { 3 } else { 1 } && !node.is_weighty(chosen);
            let reduction = if is_late { 1 + i32::from(!is_pv && tried >= 4) } else { 0 };
            let mut found = alpha + 1;
            if reduction > 0 || is_pv && tried > 0 {
                found = -self.node(
                    &next,
                    (deeper - reduction).max(deeper.min(0)),
                    ply + 1,
                    -alpha - 1,
                    -alpha,
                );
            }
            if node.moves_again() {
                found = self.node(&next, deeper, ply + 1, alpha, beta);
            } else if found > alpha {
                found = -self.node(&next, deeper, ply + 1, -beta, -alpha);
            }
            if self.meter.is_stopped() {
                return (0, 0);
            } else if ply == 0 && (found > alpha || tried == 0) {
                self.best = (chosen, found);
            }
            if found > score {
                score = found;
                best = place;
            }
            if score >= beta {
                break;
            }
        }
        if score <= alpha || first == end {
            return (score, favourite.unwrap_or(NAME));
        } else if depth > 0 && end - first > 1 {
            for (place, chosen) in self.moves[..=best].iter().enumerate().skip(first) {
                let record = &mut self.records[(chosen & NAME) as usize];
                *record = *record - (*record >> 5) + if place == best { 4096 >> 5 } else { 0 };
            }
        }
        (score, self.moves[best] & NAME)
    }
}
