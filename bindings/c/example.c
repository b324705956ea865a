#include "tilebase.h"
#include <stdio.h>

int main(void) {
    static uint8_t bytes[1 << 20];
    FILE *file = fopen("data/3x3.tbl", "rb");
    if (!file) return perror("data/3x3.tbl"), 1;
    tilebase table;
    int error = tilebase_open(&table, bytes, fread(bytes, 1, sizeof bytes, file), 3, 3);
    fclose(file);
    if (error) return fprintf(stderr, "%s\n", tilebase_strerror(error)), 1;

    const uint8_t start[] = {2, 3, 4, 1, 5, 0, 7, 6, 8}, goal[] = {1, 0, 3, 4, 2, 5, 6, 7, 8};
    char moves[TILEBASE_MAX_MOVES + 1];
    tilebase_solve(&table, start, goal, moves, sizeof moves);
    printf("%d moves: %s\n", tilebase_distance(&table, start, goal), moves);
}
