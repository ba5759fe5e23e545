/* The sheshbesh backgammon engine. Building the library writes this file: do not edit it. */

#ifndef SHESHBESH_H
#define SHESHBESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A rule: the cube cannot be turned, as in the Crawford game.
#define SHESHBESH_CUBELESS 1

// A rule, for money: gammons count only once the cube has been turned.
#define SHESHBESH_JACOBY 2

// A rule, for money: a taker may redouble at once and keep the cube.
#define SHESHBESH_BEAVERS 4

// The most plays in an answer.
#define SHESHBESH_MOST_PLAYS 10

// The weakest level.
#define SHESHBESH_BEGINNER 1

// A level.
#define SHESHBESH_CASUAL 2

// A level.
#define SHESHBESH_INTERMEDIATE 3

// A level.
#define SHESHBESH_ADVANCED 4

// A level.
#define SHESHBESH_EXPERT 5

// A level that looks 2 rolls ahead.
#define SHESHBESH_MASTER 6

// The strongest level, which looks 3 rolls ahead.
#define SHESHBESH_GRANDMASTER 7

// The bytes that hold a match.
#define SHESHBESH_MATCH_BYTES 56

// The players sit in seats 0 and 1, and this stands for neither. Each counts its places from its own
// home board: the points 1 to 24, with the bar at 25 and 0 for off.
#define SHESHBESH_NOBODY 2

// A rule, for a match: there is no Crawford game.
#define SHESHBESH_NO_CRAWFORD 8

// A variant: each side starts with two more checkers at the back.
#define SHESHBESH_NACKGAMMON 1

// A variant: there is no cube, and a backgammon pays no more than a gammon.
#define SHESHBESH_TAVLA 2

// A kind of ID: GNU Backgammon's, `PositionID:MatchID`.
#define SHESHBESH_GNUBG_ID 0

// A kind of ID: eXtreme Gammon's.
#define SHESHBESH_XGID 1

// A phase: each player is to throw one die.
#define SHESHBESH_OPENING 0

// A phase: the player on roll is to double or roll.
#define SHESHBESH_TO_ROLL 1

// A phase: the dice are to be played.
#define SHESHBESH_TO_MOVE 2

// A phase: a double is to be answered.
#define SHESHBESH_DOUBLED 3

// A phase: the game is over, and another follows.
#define SHESHBESH_GAME_OVER 4

// A phase: the match is over.
#define SHESHBESH_MATCH_OVER 5

// An action: the `dice` are thrown, or with zeros the match throws them. At the opening the first
// is seat 0's die, and the second seat 1's; a tie is refused, and thrown again.
#define SHESHBESH_ROLL 1

// An action: one checker goes from `from[0]` to `to[0]`, with one die or several. It takes the
// shortest route and avoids hits on the way, so a hit in passing is two moves.
#define SHESHBESH_MOVE 2

// An action: the last checker that was moved goes back.
#define SHESHBESH_TAKE_BACK 3

// An action: the turn ends. With `steps`, those are played in place of any checkers that have been
// moved. Every turn needs one, also when the roll cannot be played or has ended the game.
#define SHESHBESH_PLAY 4

// An action: the player on roll offers the cube.
#define SHESHBESH_DOUBLE 5

// An action: the other takes it.
#define SHESHBESH_TAKE 6

// An action: the game is given up in answer to a double, a beaver or a raccoon.
#define SHESHBESH_PASS 7

// An action: the cube is taken and turned once more.
#define SHESHBESH_BEAVER 8

// An action: a beaver is answered by turning the cube yet again.
#define SHESHBESH_RACCOON 9

// An action: `seat` gives up the game as a `win` of some kind, and the other has agreed.
#define SHESHBESH_RESIGN 10

// An action: the next game is set up.
#define SHESHBESH_NEXT_GAME 11

// Bytes of memory that are enough for an engine, at any alignment, if its network's first layer
// has up to 256 neurons. On a chip they are enough for any network.
#define SHESHBESH_MEMORY 10240

// Bytes that are enough for any network, anywhere.
#define SHESHBESH_MOST_MEMORY 40960

// The bytes that hold any ID, with its zero.
#define SHESHBESH_ID_BYTES 81

// An engine, inside the memory that it was opened in. It needs no closing.
typedef struct SheshbeshEngine SheshbeshEngine;

// Why a call failed.
typedef struct SheshbeshFault {
  // 1 for a bad argument; 2 for an impossible position, roll, score or ID; 4 for bad weights; 9 for
  // an action that the rules do not allow; and 10 for a damaged match.
  uint8_t code;
  // The cause in English, ending in a zero.
  char message[127];
} SheshbeshFault;

// Says whether a search should stop. It is given the `context` that came with it.
typedef bool (*SheshbeshShouldStop)(void *context);

// A match as it stands, with the checkers moved so far and the dice to come. A copy of these bytes
// is a saved match, on any machine and in any later version. Damaged bytes are refused.
typedef struct SheshbeshMatch {
  uint8_t bytes[SHESHBESH_MATCH_BYTES];
} SheshbeshMatch;

// What the players agree on. With all zero it is backgammon for money, with a cube.
typedef struct SheshbeshTerms {
  // The points that win the match, up to 25; or 0 for money.
  uint8_t length;
  // The sum of the rules in force. Those for money are ignored in a match.
  uint8_t rules;
  // A variant, or 0 for backgammon.
  uint8_t variant;
  // Zero.
  uint8_t reserved;
  // Fixes the dice that the match throws itself.
  uint32_t seed;
} SheshbeshTerms;

// Something that a player does. Fields that its kind does not name are not read.
typedef struct SheshbeshAction {
  // Which action it is.
  uint8_t kind;
  // Who resigns.
  uint8_t seat;
  // What is resigned: 1 for a single game, 2 for a gammon, 3 for a backgammon.
  uint8_t win;
  // How many steps a play has.
  uint8_t steps;
  // Where each step starts.
  uint8_t from[4];
  // Where it ends.
  uint8_t to[4];
  // What a roll shows.
  uint8_t dice[2];
  // In a play from the engine, bit n is set if step n hits.
  uint8_t hits;
  // Zero.
  uint8_t reserved;
} SheshbeshAction;

// All that there is to see of a match.
typedef struct SheshbeshState {
  // Each seat's checkers in each of its places, with those moved so far where they now stand.
  uint8_t checkers[2][26];
  // Each seat's points, with this game's once it is over.
  uint32_t score[2];
  // Bit n is set if a checker can move from place n.
  uint32_t sources;
  // The cube's value, not counting a double that is still to be answered.
  uint16_t cube;
  // What the game has paid, once it is over.
  uint16_t points;
  // What the match is waiting for.
  uint8_t phase;
  // The seat that has the next decision, or nobody.
  uint8_t to_act;
  // The roll that is being played, higher die first; or zeros.
  uint8_t dice[2];
  // The dice that have not been played, and then zeros.
  uint8_t dice_left[4];
  // The seat that owns the cube, or nobody.
  uint8_t owner;
  // The seat that has won the game, or nobody.
  uint8_t winner;
  // The points that win the match, or 0 for money.
  uint8_t length;
  // 1 in the Crawford game.
  uint8_t crawford_game;
  // 1 if the player on roll may double.
  uint8_t may_double;
  // 1 if the double on offer may be beavered.
  uint8_t may_beaver;
  // 1 if the checkers moved so far make a whole play, so that the turn may end.
  uint8_t is_played;
  // The seat that may still pass or raccoon a beaver until the dice are thrown, or nobody.
  uint8_t may_raccoon;
} SheshbeshState;

// How well to play or judge. With all zero it is the network alone, without mistakes.
typedef struct SheshbeshStrength {
  // A level, or 0 to go by `ply`.
  uint8_t level;
  // Rolls to look ahead, up to 3.
  uint8_t ply;
  // Zero.
  uint8_t reserved[2];
  // Fixes a level's mistakes.
  uint32_t seed;
  // The most rolls that lookahead may play, each about as dear as a 0-ply decision; 0 for any.
  uint32_t work;
} SheshbeshStrength;

// What a tutor makes of an action.
typedef struct SheshbeshReview {
  // The equity that it loses, where 16,777,216 is the cube's value. A blunder loses 0.08 of that.
  int32_t loss;
  // What the engine would do.
  struct SheshbeshAction best;
  // How far ahead the search got to look.
  uint8_t ply;
  // Zero.
  uint8_t reserved[3];
} SheshbeshReview;

// A position and how to judge it. With all else zero it is money play, judged at 0-ply.
typedef struct SheshbeshQuestion {
  // The checkers of the player on roll, on points 1 to 24 and the bar at 25. Index 0 is not read.
  uint8_t on_roll[26];
  // The other player's, by that player's own numbers.
  uint8_t waiting[26];
  // Read only when plays are asked for.
  uint8_t dice[2];
  // The points that the player on roll and the other still need, or zeros for money.
  uint8_t away[2];
  // How often the cube has been turned.
  uint8_t doublings;
  // The cube's: 0 for nobody, 1 for the player on roll, 2 for the other.
  uint8_t owner;
  // The sum of the rules in force.
  uint8_t rules;
  // Rolls to look ahead, up to 3.
  uint8_t ply;
  // How many plays to list. With 0, one is chosen, and no deeper than the choice needs.
  uint8_t top;
  // Zero.
  uint8_t reserved[3];
  // The most rolls that lookahead may play, each about as dear as a 0-ply decision; 0 for any.
  uint32_t work;
} SheshbeshQuestion;

// One player's chances, where 16,777,216 is certainty. Each includes the larger results.
typedef struct SheshbeshOdds {
  int32_t win;
  int32_t win_gammon;
  int32_t win_backgammon;
  int32_t lose_gammon;
  int32_t lose_backgammon;
} SheshbeshOdds;

// A play and what it is worth to the mover.
typedef struct SheshbeshPlay {
  // Where each step starts; 25 is the bar.
  uint8_t from[4];
  // Where it ends; 0 is off.
  uint8_t to[4];
  // How many steps there are: none when the roll cannot be played.
  uint8_t steps;
  // Bit n is set if step n hits.
  uint8_t hits;
  // How far ahead the search got to look.
  uint8_t ply;
  // Zero.
  uint8_t reserved;
  // 16,777,216 is winning the cube's value.
  int32_t equity;
  // Without the cube.
  struct SheshbeshOdds odds;
} SheshbeshPlay;

// A cube decision of the player on roll.
typedef struct SheshbeshVerdict {
  // The equity of rolling, where a pass is worth 16,777,216.
  int32_t no_double;
  // The equity of doubling and being taken.
  int32_t double_take;
  // Without the cube.
  struct SheshbeshOdds odds;
  // 1 if doubling is allowed and right.
  uint8_t doubles;
  // 1 if a double should be taken.
  uint8_t takes;
  // 1 if a beaver is allowed and right.
  uint8_t beavers;
  // How far ahead the search got to look.
  uint8_t ply;
} SheshbeshVerdict;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Checks a .sbw file and makes an engine for it in `memory`. Returns null on failure.
// In every call, `fault` may be null.
//
// # Safety
// `memory` has `size` bytes and `weights` has `length`, which is that of the file exactly. For as long as the engine is used, neither
// is moved or changed. The weights start at a multiple of 4, and may be in flash.
struct SheshbeshEngine *sheshbesh_open(void *memory,
                                       size_t size,
                                       const uint8_t *weights,
                                       size_t length,
                                       struct SheshbeshFault *fault);

// Gives every later search a deadline, or a way to be cancelled. `should_stop` is asked at least once
// in 21 rolls of lookahead. Once it says yes, the search gives the best answer that it has, which is
// the 0-ply one at least. With null, searches run to their end again. Returns false on failure.
//
// # Safety
// `should_stop` can be called with `context` during any search, and does not use this engine.
bool sheshbesh_stop_when(struct SheshbeshEngine *engine,
                         SheshbeshShouldStop should_stop,
                         void *context,
                         struct SheshbeshFault *fault);

// Sets up the first game of a match. Returns false on failure.
//
// # Safety
// `game` can be written to.
bool sheshbesh_start(struct SheshbeshMatch *game,
                     const struct SheshbeshTerms *terms,
                     struct SheshbeshFault *fault);

// Carries an action out. Returns false, and changes nothing, if the rules do not allow it.
bool sheshbesh_act(struct SheshbeshMatch *game,
                   const struct SheshbeshAction *action,
                   struct SheshbeshFault *fault);

// Gives all that there is to see of a match. Returns false on failure.
//
// # Safety
// `state` can be written to.
bool sheshbesh_look(const struct SheshbeshMatch *game,
                    struct SheshbeshState *state,
                    struct SheshbeshFault *fault);

// Returns how many legal plays the roll has: at least one, or 0 on failure. Writes those from the
// `first` on, counted from 0, for which there is `room`. A roll that cannot be played has one play,
// without steps.
//
// # Safety
// `plays` has that room. It may be null if `room` is 0.
size_t sheshbesh_legal_plays(const struct SheshbeshMatch *game,
                             size_t first,
                             struct SheshbeshAction *plays,
                             size_t room,
                             struct SheshbeshFault *fault);

// Gives the places to which a checker can move `from` a place, with one die or several: bit n stands
// for place n. Returns false on failure.
//
// # Safety
// `targets` can be written to.
bool sheshbesh_targets(const struct SheshbeshMatch *game,
                       uint8_t from,
                       uint32_t *targets,
                       struct SheshbeshFault *fault);

// Sets up a match that goes on from a Position ID, a GNUbg ID or an XGID. The seed fixes its dice. A
// bare Position ID has seat 1 on roll. Returns false on failure.
//
// # Safety
// `id` ends in a zero, and `game` can be written to.
bool sheshbesh_read_id(struct SheshbeshMatch *game,
                       const char *id,
                       uint32_t seed,
                       struct SheshbeshFault *fault);

// Writes a match's ID of some kind, with a zero at its end. Returns false on failure.
// An ID is no saved match. It drops the variant, the checkers moved in this turn, the opening throw,
// and a pass or resignation.
//
// # Safety
// `id` has room for `SHESHBESH_ID_BYTES`.
bool sheshbesh_write_id(const struct SheshbeshMatch *game,
                        uint8_t kind,
                        char *id,
                        struct SheshbeshFault *fault);

// Gives what the engine would do next, for whichever seat is to act. That may be to roll, or to go on
// to the next game; it accepts every beaver. The match is not changed. Returns false on failure.
//
// # Safety
// `action` can be written to.
bool sheshbesh_decide(struct SheshbeshEngine *engine,
                      const struct SheshbeshMatch *game,
                      const struct SheshbeshStrength *strength,
                      struct SheshbeshAction *action,
                      struct SheshbeshFault *fault);

// Judges an action that has yet to be carried out, as a tutor does. A play without steps stands for
// the checkers that have been moved, and a roll for not doubling. A level makes no mistakes here. A play
// takes two searches at each ply, and the limit of work is for each. Returns false on failure.
//
// # Safety
// `review` can be written to.
bool sheshbesh_review(struct SheshbeshEngine *engine,
                      const struct SheshbeshMatch *game,
                      const struct SheshbeshStrength *strength,
                      const struct SheshbeshAction *action,
                      struct SheshbeshReview *review,
                      struct SheshbeshFault *fault);

// Gives whether a resignation pays as much as playing on would. Returns false on failure.
//
// # Safety
// `accepts` can be written to.
bool sheshbesh_accepts(struct SheshbeshEngine *engine,
                       const struct SheshbeshMatch *game,
                       const struct SheshbeshStrength *strength,
                       const struct SheshbeshAction *resignation,
                       bool *accepts,
                       struct SheshbeshFault *fault);

// Writes the best plays of the question's dice, best first, and returns how many: at least one,
// or 0 on failure.
//
// # Safety
// `plays` has room for the question's `top` and for one at least.
size_t sheshbesh_plays(struct SheshbeshEngine *engine,
                       const struct SheshbeshQuestion *question,
                       struct SheshbeshPlay *plays,
                       struct SheshbeshFault *fault);

// Judges the cube for the player on roll. Returns false on failure.
//
// # Safety
// `verdict` can be written to.
bool sheshbesh_cube(struct SheshbeshEngine *engine,
                    const struct SheshbeshQuestion *question,
                    struct SheshbeshVerdict *verdict,
                    struct SheshbeshFault *fault);

// Gives the chances of the player on roll, before rolling. Returns false on failure.
//
// # Safety
// `odds` can be written to.
bool sheshbesh_evaluate(struct SheshbeshEngine *engine,
                        const struct SheshbeshQuestion *question,
                        struct SheshbeshOdds *odds,
                        struct SheshbeshFault *fault);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SHESHBESH_H */
