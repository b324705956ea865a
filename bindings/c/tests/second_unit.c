/* Linked beside tests.c: the header defines no symbol twice, and a table passes between units. */
#include "../tilebase.h"

int distance_in_second_unit(const tilebase *table, const uint8_t *start) {
    return tilebase_distance(table, start, NULL);
}

/* Inlined here, the 3x3 path must draw no warning about a board that is too short for it. */
int distance_of_short_board(const void *file_2x3, size_t len) {
    const uint8_t start[6] = {4, 5, 0, 1, 2, 3};
    tilebase table;
    tilebase_open(&table, file_2x3, len, 2, 3);
    return tilebase_distance(&table, start, NULL);
}
