/* Calls tilebase_distance on request. Driver, in src/groups/bindings.rs, has the protocol. */

#include <stdio.h>
#include <stdlib.h>

#include "tilebase.h"

enum { SIDE = 3, CELLS = SIDE * SIDE };

static void require(int condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "%s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static uint8_t *read_file(const char *path, size_t *len) {
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "cannot open an input");
    *len = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(*len);
    require(bytes && fread(bytes, 1, *len, file) == *len, "cannot read an input");
    fclose(file);
    return bytes;
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: distance TABLE STARTS GOALS");
    size_t table_len, starts_len, goals_len;
    const uint8_t *table_bytes = read_file(argv[1], &table_len);
    const uint8_t *starts = read_file(argv[2], &starts_len);
    const uint8_t *goals = read_file(argv[3], &goals_len);
    require(starts_len == goals_len, "each start needs a goal");

    tilebase table;
    require(tilebase_open(&table, table_bytes, table_len, SIDE, SIDE) == 0, "bad table");
    size_t pairs = starts_len / CELLS;
    int8_t *distances = calloc(pairs, 1);
    require(distances != NULL, "out of memory");

    for (int request; (request = getchar()) != EOF;) {
        for (size_t pair = 0; pair < pairs; pair++) {
            size_t at = pair * CELLS;
            distances[pair] = (int8_t)tilebase_distance(&table, starts + at, goals + at);
        }
        putchar(request);
        fflush(stdout);
    }
    return fwrite(distances, 1, pairs, stdout) == pairs ? EXIT_SUCCESS : EXIT_FAILURE;
}
