/* Plays the opening 31 and judges a cube: example weights/device.sbw */
#include <stdio.h>

#include "sheshbesh.h"

#define ONE 16777216.0

/* On a chip the weights stay in flash. Words keep them aligned. */
static uint32_t weights[128 * 1024 / 4];
static uint8_t memory[SHESHBESH_MEMORY];

static int failed(const SheshbeshFault *fault) {
    fprintf(stderr, "error %d: %s\n", fault->code, fault->message);
    return 1;
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file) {
        fprintf(stderr, "give the name of a .sbw file\n");
        return 1;
    }
    size_t length = fread(weights, 1, sizeof weights, file);
    int is_whole = fgetc(file) == EOF;
    fclose(file);
    if (!is_whole) {
        fprintf(stderr, "this example has room for %zu bytes of weights\n", sizeof weights);
        return 1;
    }

    SheshbeshFault fault;
    SheshbeshEngine *engine =
        sheshbesh_open(memory, sizeof memory, (const uint8_t *)weights, length, &fault);
    if (!engine) return failed(&fault);

    SheshbeshQuestion question = {
        .on_roll = {[6] = 5, [8] = 3, [13] = 5, [24] = 2},
        .waiting = {[6] = 5, [8] = 3, [13] = 5, [24] = 2},
        .dice = {3, 1},
        .ply = 2,
        .top = 1,
    };
    SheshbeshPlay best;
    if (!sheshbesh_plays(engine, &question, &best, &fault)) return failed(&fault);
    for (int step = 0; step < best.steps; step++) printf("%d/%d ", best.from[step], best.to[step]);
    printf("%+.6f\n", best.equity / ONE);

    SheshbeshVerdict verdict;
    if (!sheshbesh_cube(engine, &question, &verdict, &fault)) return failed(&fault);
    printf("%s %+.6f\n", verdict.doubles ? "double" : "no double", verdict.no_double / ONE);

    SheshbeshOdds odds;
    if (!sheshbesh_evaluate(engine, &question, &odds, &fault)) return failed(&fault);
    printf("wins %.6f\n", odds.win / ONE);

    question.on_roll[5] = 1;
    if (!sheshbesh_evaluate(engine, &question, &odds, &fault)) printf("refused: %s\n", fault.message);
    return 0;
}
