//! A whole match: its terms, its state, and what the players do. C sees the same structures.

use bytemuck::{Pod, Zeroable};

/// The bytes that hold a match.
pub const MATCH_BYTES: usize = 56;
/// The players sit in seats 0 and 1, and this stands for neither. Each counts its places from its own
/// home board: the points 1 to 24, with the bar at 25 and 0 for off.
pub const NOBODY: u8 = 2;

/// A rule, for a match: there is no Crawford game.
pub const NO_CRAWFORD: u8 = 8;
/// A variant: each side starts with two more checkers at the back.
pub const NACKGAMMON: u8 = 1;
/// A variant: there is no cube, and a backgammon pays no more than a gammon.
pub const TAVLA: u8 = 2;
/// A kind of ID: GNU Backgammon's, `PositionID:MatchID`.
pub const GNUBG_ID: u8 = 0;
/// A kind of ID: eXtreme Gammon's.
pub const XGID: u8 = 1;

/// A phase: each player is to throw one die.
pub const OPENING: u8 = 0;
/// A phase: the player on roll is to double or roll.
pub const TO_ROLL: u8 = 1;
/// A phase: the dice are to be played.
pub const TO_MOVE: u8 = 2;
/// A phase: a double is to be answered.
pub const DOUBLED: u8 = 3;
/// A phase: the game is over, and another follows.
pub const GAME_OVER: u8 = 4;
/// A phase: the match is over.
pub const MATCH_OVER: u8 = 5;

/// An action: the `dice` are thrown, or with zeros the match throws them. At the opening the first
/// is seat 0's die, and the second seat 1's; a tie is refused, and thrown again.
pub const ROLL: u8 = 1;
/// An action: one checker goes from `from[0]` to `to[0]`, with one die or several. It takes the
/// shortest route and avoids hits on the way, so a hit in passing is two moves.
pub const MOVE: u8 = 2;
/// An action: the last checker that was moved goes back.
pub const TAKE_BACK: u8 = 3;
/// An action: the turn ends. With `steps`, those are played in place of any checkers that have been
/// moved. Every turn needs one, also when the roll cannot be played or has ended the game.
pub const PLAY: u8 = 4;
/// An action: the player on roll offers the cube.
pub const DOUBLE: u8 = 5;
/// An action: the other takes it.
pub const TAKE: u8 = 6;
/// An action: the game is given up in answer to a double, a beaver or a raccoon.
pub const PASS: u8 = 7;
/// An action: the cube is taken and turned once more.
pub const BEAVER: u8 = 8;
/// An action: a beaver is answered by turning the cube yet again.
pub const RACCOON: u8 = 9;
/// An action: `seat` gives up the game as a `win` of some kind, and the other has agreed.
pub const RESIGN: u8 = 10;
/// An action: the next game is set up.
pub const NEXT_GAME: u8 = 11;

/// A match as it stands, with the checkers moved so far and the dice to come. A copy of these bytes
/// is a saved match, on any machine and in any later version. Damaged bytes are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Match {
    pub bytes: [u8; MATCH_BYTES],
}

/// What the players agree on. With all zero it is backgammon for money, with a cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Terms {
    /// The points that win the match, up to 25; or 0 for money.
    pub length: u8,
    /// The sum of the rules in force. Those for money are ignored in a match.
    pub rules: u8,
    /// A variant, or 0 for backgammon.
    pub variant: u8,
    /// Zero.
    pub reserved: u8,
    /// Fixes the dice that the match throws itself.
    pub seed: u32,
}

/// Something that a player does. Fields that its kind does not name are not read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Action {
    /// Which action it is.
    pub kind: u8,
    /// Who resigns.
    pub seat: u8,
    /// What is resigned: 1 for a single game, 2 for a gammon, 3 for a backgammon.
    pub win: u8,
    /// How many steps a play has.
    pub steps: u8,
    /// Where each step starts.
    pub from: [u8; 4],
    /// Where it ends.
    pub to: [u8; 4],
    /// What a roll shows.
    pub dice: [u8; 2],
    /// In a play from the engine, bit n is set if step n hits.
    pub hits: u8,
    /// Zero.
    pub reserved: u8,
}

/// All that there is to see of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// Each seat's checkers in each of its places, with those moved so far where they now stand.
    pub checkers: [[u8; 26]; 2],
    /// Each seat's points, with this game's once it is over.
    pub score: [u32; 2],
    /// Bit n is set if a checker can move from place n.
    pub sources: u32,
    /// The cube's value, not counting a double that is still to be answered.
    pub cube: u16,
    /// What the game has paid, once it is over.
    pub points: u16,
    /// What the match is waiting for.
    pub phase: u8,
    /// The seat that has the next decision, or nobody.
    pub to_act: u8,
    /// The roll that is being played, higher die first; or zeros.
    pub dice: [u8; 2],
    /// The dice that have not been played, and then zeros.
    pub dice_left: [u8; 4],
    /// The seat that owns the cube, or nobody.
    pub owner: u8,
    /// The seat that has won the game, or nobody.
    pub winner: u8,
    /// The points that win the match, or 0 for money.
    pub length: u8,
    /// 1 in the Crawford game.
    pub crawford_game: u8,
    /// 1 if the player on roll may double.
    pub may_double: u8,
    /// 1 if the double on offer may be beavered.
    pub may_beaver: u8,
    /// 1 if the checkers moved so far make a whole play, so that the turn may end.
    pub is_played: u8,
    /// The seat that may still pass or raccoon a beaver until the dice are thrown, or nobody.
    pub may_raccoon: u8,
}

/// What a tutor makes of an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Review {
    /// The equity that it loses, where 16,777,216 is the cube's value. A blunder loses 0.08 of that.
    pub loss: i32,
    /// What the engine would do.
    pub best: Action,
    /// How far ahead the search got to look.
    pub ply: u8,
    /// Zero.
    pub reserved: [u8; 3],
}
