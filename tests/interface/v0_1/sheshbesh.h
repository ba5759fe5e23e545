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

// Bytes of memory that are enough for an engine, at any alignment.
#define SHESHBESH_MEMORY 10240

// An engine, inside the memory that it was opened in. It needs no closing.
typedef struct SheshbeshEngine SheshbeshEngine;

// Why a call failed.
typedef struct SheshbeshFault {
  // 1 for a bad argument, 2 for an impossible position, roll or score, and 4 for bad weights.
  uint8_t code;
  // The cause in English, ending in a zero.
  char message[127];
} SheshbeshFault;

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
// Here and below, `fault` may be null.
//
// # Safety
// `memory` has `size` bytes and `weights` has `length`. For as long as the engine is used, neither
// is moved or changed. The weights start at a multiple of 4, and may be in flash.
struct SheshbeshEngine *sheshbesh_open(void *memory,
                                       size_t size,
                                       const uint8_t *weights,
                                       size_t length,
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
