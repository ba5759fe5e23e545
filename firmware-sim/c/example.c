/* A whole match, as the program of an electronic board would run it: example weights/device.sbw
 *
 * Seat 0 stands in for a person. It moves one checker at a time, as sensors would report, and takes
 * the tutor's advice after a blunder. Seat 1 is the engine at a level. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "sheshbesh.h"

#define ONE 16777216.0
#define BLUNDER (0.08 * ONE)

/* On a chip the weights stay in flash. Words keep them aligned. */
static uint32_t weights[2 * 1024 * 1024 / 4];
static uint8_t memory[SHESHBESH_MOST_MEMORY];
static SheshbeshEngine *engine;
static SheshbeshMatch match;
static SheshbeshFault fault;
static clock_t deadline;

static const SheshbeshStrength person = {.level = SHESHBESH_BEGINNER, .seed = 1};
static const SheshbeshStrength opponent = {.level = SHESHBESH_EXPERT, .seed = 2};
static const SheshbeshStrength tutor = {.ply = 1};

static void check(bool has_worked) {
    if (!has_worked) {
        fprintf(stderr, "error %d: %s\n", fault.code, fault.message);
        exit(1);
    }
}

static bool is_late(void *context) { return clock() > *(clock_t *)context; }

static void act(SheshbeshAction action) { check(sheshbesh_act(&match, &action, &fault)); }

static void print_play(const SheshbeshAction *play) {
    for (int step = 0; step < play->steps; step++)
        printf(" %d/%d%s", play->from[step], play->to[step], play->hits >> step & 1 ? "*" : "");
}

static void move_checkers(const SheshbeshAction *play) {
    for (int step = 0; step < play->steps; step++) {
        uint32_t targets; /* A board would light these up. */
        check(sheshbesh_targets(&match, play->from[step], &targets, &fault));
        if (targets >> play->to[step] & 1)
            act((SheshbeshAction){SHESHBESH_MOVE, .from = {play->from[step]}, .to = {play->to[step]}});
    }
}

/* Returns the play that stands in the end. */
static SheshbeshAction play_by_hand(SheshbeshAction play) {
    const SheshbeshAction as_moved = {.kind = SHESHBESH_PLAY};
    const SheshbeshAction take_back = {.kind = SHESHBESH_TAKE_BACK};
    SheshbeshReview review;
    move_checkers(&play);
    check(sheshbesh_review(engine, &match, &tutor, &as_moved, &review, &fault));
    if (review.loss > BLUNDER) {
        size_t plays = sheshbesh_legal_plays(&match, 0, NULL, 0, &fault);
        printf("The tutor:");
        print_play(&play);
        printf(" loses %.3f to the best of %zu plays\n", review.loss / ONE, plays);
        while (sheshbesh_act(&match, &take_back, NULL)) continue;
        play = review.best;
        move_checkers(&play);
    }
    act(as_moved);
    return play;
}

/* A match is its own saved form, so this is all that it takes to survive a power cut. */
static void save_and_restore(void) {
    FILE *file = tmpfile();
    if (!file) return;
    fwrite(&match, sizeof match, 1, file);
    rewind(file);
    if (fread(&match, sizeof match, 1, file) != 1) exit(1);
    fclose(file);
}

static void take_a_turn(const SheshbeshState *state) {
    static const char *const cube_actions[] = {"doubles", "takes", "passes", "beavers"};
    SheshbeshAction action;
    deadline = clock() + 2 * CLOCKS_PER_SEC;
    check(sheshbesh_decide(engine, &match, state->to_act ? &opponent : &person, &action, &fault));
    if (action.kind == SHESHBESH_PLAY && state->to_act == 0)
        action = play_by_hand(action);
    else
        act(action);

    if (action.kind == SHESHBESH_PLAY) {
        printf("%d plays %d%d:", state->to_act, state->dice[0], state->dice[1]);
        print_play(&action);
        printf("\n");
    } else if (action.kind >= SHESHBESH_DOUBLE && action.kind <= SHESHBESH_BEAVER) {
        printf("%d %s\n", state->to_act, cube_actions[action.kind - SHESHBESH_DOUBLE]);
    }
}

static void open_engine(const char *name) {
    FILE *file = name ? fopen(name, "rb") : NULL;
    if (!file) {
        fprintf(stderr, "give the name of a .sbw file\n");
        exit(1);
    }
    size_t length = fread(weights, 1, sizeof weights, file);
    fclose(file);
    engine = sheshbesh_open(memory, sizeof memory, (const uint8_t *)weights, length, &fault);
    check(engine && sheshbesh_stop_when(engine, is_late, &deadline, &fault));
}

int main(int count, char **arguments) {
    const SheshbeshTerms terms = {.length = 5, .seed = 2026};
    SheshbeshState state;
    open_engine(count == 2 ? arguments[1] : NULL);
    check(sheshbesh_start(&match, &terms, &fault));
    for (;;) {
        check(sheshbesh_look(&match, &state, &fault));
        if (state.winner != SHESHBESH_NOBODY) {
            char id[SHESHBESH_ID_BYTES];
            check(sheshbesh_write_id(&match, SHESHBESH_GNUBG_ID, id, &fault));
            printf("%d wins %d at %s\n\n", state.winner, state.points, id);
            save_and_restore();
        }
        if (state.phase == SHESHBESH_MATCH_OVER) break;
        take_a_turn(&state);
    }
    printf("The match ends %u-%u\n", (unsigned)state.score[0], (unsigned)state.score[1]);
    return 0;
}
