/* Compiles as C99 and as C++. Run it from the repository's root. */
#include "../tilebase.h"
#include "reference.h"

#include <pthread.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

int distance_in_second_unit(const tilebase *table, const uint8_t *start);
int distance_of_short_board(const void *file_2x3, size_t len);

static File file_2x3, file_2x4, file_3x3;
static const Board farthest = {3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1}};

static tilebase opened(File file, int rows, int cols) {
    tilebase table;
    CHECK(tilebase_open(&table, file.bytes, file.len, rows, cols) == TILEBASE_OK);
    return table;
}

/* Opens a copy of the 2x3 file, and frees it. */
static int verdict_on(File copy) {
    tilebase table;
    const int verdict = tilebase_open(&table, copy.bytes, copy.len, 2, 3);
    free(copy.bytes);
    return verdict;
}

static void check_all_queries_give(int result, const tilebase *table, const uint8_t *start,
                                   const uint8_t *goal) {
    char hint[8] = "stale", solution[8] = "stale";
    CHECK(tilebase_distance(table, start, goal) == result);
    CHECK(tilebase_hint(table, start, goal, hint, sizeof hint) == result && !*hint);
    CHECK(tilebase_solve(table, start, goal, solution, sizeof solution) == result && !*solution);
}

/* ---- Answers ---- */

static const char *field(const char *object, const char *key) {
    char quoted[16];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *found = strstr(object, quoted);
    CHECK(found);
    return found + strlen(quoted);
}

static int field_is(const char *object, const char *key, const char *text) {
    const char *value = field(object, key) + 1;
    return strncmp(value, text, strlen(text)) == 0 && value[strlen(text)] == '"';
}

static Board board_field(const char *object, const char *key) {
    Board board = {atoi(field(object, "rows")), atoi(field(object, "cols")), {0}};
    const char *before = field(object, key);
    for (int cell = 0; cell < board.rows * board.cols; cell++, before = strchr(before + 1, ','))
        board.cells[cell] = (uint8_t)atoi(before + 1);
    return board;
}

static File table_field(const char *object) {
    if (field_is(object, "table", "2x3.tbl")) return file_2x3;
    if (field_is(object, "table", "2x4.tbl")) return file_2x4;
    CHECK(field_is(object, "table", "3x3.tbl"));
    return file_3x3;
}

static void check_vector(const char *vector) {
    const File file = table_field(vector);
    const Board start = board_field(vector, "start"), goal = board_field(vector, "goal");
    const int distance = atoi(field(vector, "distance"));
    const tilebase table = opened(file, start.rows, start.cols);
    if (distance < 0) {
        check_all_queries_give(TILEBASE_UNREACHABLE, &table, start.cells, goal.cells);
        return;
    }
    char moves[TILEBASE_MAX_MOVES + 1];
    CHECK(entry_offset(file, start, goal) == atol(field(vector, "offset")));
    CHECK(tilebase_distance(&table, start.cells, goal.cells) == distance);
    CHECK(tilebase_solve(&table, start.cells, goal.cells, moves, sizeof moves) == distance);
    CHECK(field_is(vector, "solution", moves));
    const int len = tilebase_hint(&table, start.cells, goal.cells, moves, sizeof moves);
    CHECK(len == (int)strlen(moves) && field_is(vector, "hint", moves));
}

static void answers_the_vectors(void) {
    const File json = read_data("vectors.json"), text = resized_copy(json, json.len + 1);
    int count = 0;
    /* Only the tables of up to 9 cells are at hand. */
    for (const char *at = (char *)text.bytes; (at = strchr(at, '{')); at++)
        if (atoi(field(at, "rows")) * atoi(field(at, "cols")) <= 9) check_vector(at), count++;
    CHECK(count > 100);
    free(json.bytes);
    free(text.bytes);
}

static void check_marked_entries(File file, int rows, int cols) {
    tilebase table;
    uint64_t seed = 1;
    CHECK(tilebase_open_trusted(&table, file.bytes, file.len, rows, cols) == TILEBASE_OK);
    for (int pair = 0; pair < 400; pair++) {
        const Board start = shuffled(rows, cols, &seed), goal = shuffled(rows, cols, &seed);
        const long offset = entry_offset(file, start, goal);
        if (offset >= 0) file.bytes[offset] = 255;
        CHECK(tilebase_distance(&table, start.cells, goal.cells) == (offset < 0 ? -1 : 255));
        if (offset >= 0) file.bytes[offset] = 0;
    }
}

/* Large tables are not at hand, but a file of zeros with one marked entry shows the offset. */
static void reads_the_right_entry_in_every_size(void) {
    static const struct {
        uint8_t layout[8];
        size_t len;
    } sizes[] = {
        {{2, 2, 1, 1, 3}, 80},
        {{2, 3, 1, 2, 5, 4}, 788},
        {{2, 4, 1, 2, 7, 6}, 40388},
        {{3, 3, 1, 3, 8, 7, 4}, 544420},
        {{2, 5, 1, 3, 9, 8, 7}, 5443600},
        {{3, 4, 1, 4, 11, 10, 7, 6}, 958061736},
        {{2, 6, 1, 3, 11, 10, 9}, 718546320},
    };
    const File header = {file_2x3.bytes, HEADER_LEN};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const File file = resized_copy(header, sizes[i].len);
        memcpy(file.bytes + 12, sizes[i].layout, 8);
        seal_header(file);
        check_marked_entries(file, sizes[i].layout[0], sizes[i].layout[1]);
        check_marked_entries(file, sizes[i].layout[1], sizes[i].layout[0]);
        free(file.bytes);
    }
}

static void a_null_goal_is_the_default_goal(void) {
    const tilebase table = opened(file_3x3, 3, 3);
    const Board goal = solved(3, 3);
    char moves[32];
    CHECK(distance_in_second_unit(&table, farthest.cells) == 31);
    CHECK(distance_of_short_board(file_2x3.bytes, file_2x3.len) == 21);
    CHECK(tilebase_solve(&table, farthest.cells, NULL, moves, sizeof moves) == 31);
    CHECK(leads_to(farthest, moves, &goal));
}

static void reads_unaligned_bytes(void) {
    const File padded = resized_copy(file_3x3, file_3x3.len + 1);
    const File file = {padded.bytes + 1, file_3x3.len};
    memcpy(file.bytes, file_3x3.bytes, file.len);
    const tilebase table = opened(file, 3, 3);
    CHECK(tilebase_distance(&table, farthest.cells, NULL) == 31);
    free(padded.bytes);
}

static void *solve_many(void *shared) {
    const tilebase *table = (const tilebase *)shared, own = opened(file_2x3, 3, 2);
    uint64_t seed = 2;
    CHECK(tilebase_distance(&own, solved(3, 2).cells, NULL) == 0);
    for (int pair = 0; pair < 500; pair++) {
        const Board start = shuffled(3, 3, &seed), goal = shuffled(3, 3, &seed);
        const long offset = entry_offset(file_3x3, start, goal);
        char moves[32];
        const int len = tilebase_solve(table, start.cells, goal.cells, moves, sizeof moves);
        CHECK(offset < 0 ? len == TILEBASE_UNREACHABLE
                         : len == file_3x3.bytes[offset] && leads_to(start, moves, &goal));
    }
    return NULL;
}

static void serves_many_threads(void) {
    tilebase table = opened(file_3x3, 3, 3);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, solve_many, &table) == 0);
    for (size_t i = 0; i < COUNT(threads); i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

/* ---- Bad queries ---- */

static void refuses_every_wrong_cell(void) {
    const tilebase tables[] = {opened(file_3x3, 3, 3), opened(file_2x3, 2, 3)};
    const Board boards[] = {solved(3, 3), solved(2, 3)};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (int cell = 0; cell < boards[i].rows * boards[i].cols; cell++)
            for (int change = 1; change < 256; change++) {
                Board bad = boards[i];
                bad.cells[cell] ^= (uint8_t)change;
                check_all_queries_give(TILEBASE_BAD_START, &tables[i], bad.cells, boards[i].cells);
                check_all_queries_give(TILEBASE_BAD_GOAL, &tables[i], boards[i].cells, bad.cells);
            }
    check_all_queries_give(TILEBASE_BAD_START, &tables[0], NULL, NULL);
}

static void never_overruns_the_moves(void) {
    const tilebase table = opened(file_3x3, 3, 3);
    char short_by_one[31] = "stale", untouched = '?';
    CHECK(tilebase_solve(&table, farthest.cells, NULL, short_by_one, 31) == TILEBASE_NO_ROOM);
    CHECK(!*short_by_one);
    CHECK(tilebase_solve(&table, farthest.cells, NULL, NULL, 99) == TILEBASE_NO_ROOM);
    CHECK(tilebase_hint(&table, solved(3, 3).cells, NULL, &untouched, 0) == TILEBASE_NO_ROOM);
    CHECK(untouched == '?');
}

static void a_failed_open_leaves_the_table_closed(void) {
    static const int sizes[][2] = {{3, 3}, {2, 2}, {1, 6}, {0, 0}, {-2, -3}, {258, 3}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        tilebase table = opened(file_3x3, 3, 3);
        CHECK(tilebase_open(&table, file_2x3.bytes, file_2x3.len, sizes[i][0], sizes[i][1]) ==
              TILEBASE_WRONG_SIZE);
        check_all_queries_give(TILEBASE_NOT_OPEN, &table, farthest.cells, NULL);
    }
    CHECK(tilebase_open(NULL, file_2x3.bytes, file_2x3.len, 2, 3) == TILEBASE_NOT_OPEN);
    check_all_queries_give(TILEBASE_NOT_OPEN, NULL, farthest.cells, NULL);
}

static void describes_each_error_differently(void) {
    for (int error = TILEBASE_DAMAGED - 1; error < 0; error++)
        for (int other = error + 1; other <= 0; other++)
            CHECK(strcmp(tilebase_strerror(error), tilebase_strerror(other)) != 0);
}

/* ---- Bad files ---- */

static void refuses_every_wrong_length(void) {
    tilebase table;
    CHECK(tilebase_open(&table, NULL, 80, 2, 3) == TILEBASE_EMPTY);
    CHECK(verdict_on(resized_copy(file_2x3, 0)) == TILEBASE_EMPTY);
    CHECK(verdict_on(resized_copy(file_2x3, file_2x3.len + 1)) == TILEBASE_DAMAGED);
    for (size_t len = 1; len < file_2x3.len; len++) {
        const File cut = resized_copy(file_2x3, len);
        CHECK(tilebase_open_trusted(&table, cut.bytes, cut.len, 2, 3) == TILEBASE_TRUNCATED);
        CHECK(verdict_on(cut) == TILEBASE_TRUNCATED);
    }
}

static void refuses_damage_to_any_byte(void) {
    for (size_t at = 0; at < file_2x3.len; at++) {
        const File copy = resized_copy(file_2x3, file_2x3.len);
        copy.bytes[at] ^= (uint8_t)(2 << at % 7);
        CHECK(verdict_on(copy) == (at < 8    ? TILEBASE_FOREIGN
                                   : at < 12 ? TILEBASE_NEWER
                                             : TILEBASE_DAMAGED));
    }
}

/* A later version may have any length, and its header's checksum may lie elsewhere. */
static void says_that_it_reads_no_pattern_tables(uint8_t version, int side) {
    const size_t lens[] = {HEADER_LEN, file_2x3.len, 2 * file_2x3.len};
    for (size_t i = 0; i < COUNT(lens); i++) {
        const File copy = resized_copy(file_2x3, lens[i]);
        tilebase table;
        copy.bytes[8] = version;
        CHECK(tilebase_open_trusted(&table, copy.bytes, copy.len, side, side) == TILEBASE_NEWER);
        CHECK(verdict_on(copy) == TILEBASE_NEWER);
    }
    CHECK(strstr(tilebase_strerror(TILEBASE_NEWER), "only distance tables of up to 12 cells"));
}

static void checks_every_block_unless_trusted(void) {
    const File copy = resized_copy(file_3x3, file_3x3.len);
    tilebase table;
    for (size_t at = HEADER_LEN; at < copy.len; at += BLOCK_LEN) {
        copy.bytes[at] ^= 1;
        CHECK(tilebase_open(&table, copy.bytes, copy.len, 3, 3) == TILEBASE_DAMAGED);
        CHECK(tilebase_open_trusted(&table, copy.bytes, copy.len, 3, 3) == TILEBASE_OK);
        copy.bytes[at] ^= 1;
    }
    free(copy.bytes);
}

static void refuses_senseless_headers_with_right_checksums(void) {
    for (size_t at = 8; at < 20; at++)
        for (int value = 0; value < 256; value++) {
            if (value == file_2x3.bytes[at]) continue;
            const File copy = resized_copy(file_2x3, file_2x3.len);
            const int is_newer = (at < 12 && value > 0) || at == 14;
            copy.bytes[at] = (uint8_t)value;
            seal_header(copy);
            CHECK(verdict_on(copy) == (is_newer ? TILEBASE_NEWER : TILEBASE_DAMAGED));
        }
}

static void walks_stop_on_a_table_of_one_value(void) {
    const Board goal = solved(2, 3), start = {2, 3, {4, 1, 2, 5, 0, 3}};
    const File copy = resized_copy(file_2x3, file_2x3.len);
    char moves[TILEBASE_MAX_MOVES + 1];
    for (int value = 0; value < 256; value++) {
        memset(copy.bytes + HEADER_LEN, value, copy.len - HEADER_LEN);
        seal_blocks(copy);
        const tilebase table = opened(copy, 2, 3);
        CHECK(tilebase_distance(&table, start.cells, NULL) == value);
        CHECK(tilebase_hint(&table, start.cells, NULL, moves, sizeof moves) == TILEBASE_DAMAGED);
        CHECK(tilebase_solve(&table, start.cells, NULL, moves, sizeof moves) == TILEBASE_DAMAGED);
        CHECK(tilebase_solve(&table, goal.cells, NULL, moves, sizeof moves) ==
              (value == 0 ? 0 : TILEBASE_DAMAGED));
    }
    free(copy.bytes);
}

/* Solves a forged table whose only way down is `len` moves long, and ends at the goal or not. */
static int solve_forged_slope(int len, int ends_at_goal) {
    const File copy = resized_copy(file_3x3, file_3x3.len);
    const Board goal = solved(3, 3);
    Board board = ends_at_goal ? goal : farthest;
    memset(copy.bytes + HEADER_LEN, 255, copy.len - HEADER_LEN);
    /* Circling the rim visits 56 boards, so a detour through the centre avoids repeats. */
    const char *lap = ends_at_goal ? "uullddrr" : "ruullddr";
    for (int distance = 0;; distance++) {
        copy.bytes[entry_offset(copy, board, goal)] = (uint8_t)distance;
        if (distance == len) break;
        CHECK(slide(&board, distance / 4 == 10 ? "uldr"[distance % 4]
                                               : lap[(distance - 4 * (distance > 40)) % 8]));
    }
    seal_blocks(copy);
    const tilebase table = opened(copy, 3, 3);
    char moves[256];
    const int result = tilebase_solve(&table, board.cells, NULL, moves, sizeof moves);
    CHECK(result < 0 ? !*moves : leads_to(board, moves, &goal));
    free(copy.bytes);
    return result;
}

static void walks_stop_on_a_false_slope(void) {
    CHECK(solve_forged_slope(TILEBASE_MAX_MOVES, 1) == TILEBASE_MAX_MOVES);
    CHECK(solve_forged_slope(TILEBASE_MAX_MOVES + 1, 1) == TILEBASE_DAMAGED);
    CHECK(solve_forged_slope(5, 0) == TILEBASE_DAMAGED);
}

int main(void) {
    file_2x3 = read_data("2x3.tbl");
    file_2x4 = read_data("2x4.tbl");
    file_3x3 = read_data("3x3.tbl");

    answers_the_vectors();
    reads_the_right_entry_in_every_size();
    a_null_goal_is_the_default_goal();
    reads_unaligned_bytes();
    serves_many_threads();
    refuses_every_wrong_cell();
    never_overruns_the_moves();
    a_failed_open_leaves_the_table_closed();
    describes_each_error_differently();
    refuses_every_wrong_length();
    refuses_damage_to_any_byte();
    says_that_it_reads_no_pattern_tables(2, 4);
    says_that_it_reads_no_pattern_tables(3, 5);
    checks_every_block_unless_trusted();
    refuses_senseless_headers_with_right_checksums();
    walks_stop_on_a_table_of_one_value();
    walks_stop_on_a_false_slope();
    puts("all tests passed");
}
