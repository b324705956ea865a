/* A libFuzzer target. The input is a recipe for spoiling a real table and then mending its
 * checksums, since random bytes would never get past them. Run it from the repository's root. */
#include "tests/reference.h"
#include "tilebase.h"

typedef struct {
    const uint8_t *next, *end;
} Input;

static uint8_t take(Input *input) { return input->next < input->end ? *input->next++ : 0; }

static size_t take_offset(Input *input) {
    const size_t high = take(input);
    return high << 8 | take(input);
}

static Board take_board(Input *input, int rows, int cols) {
    Board board = solved(rows, cols);
    for (int cell = 1; cell < rows * cols; cell++)
        swap_cells(&board, cell, cell - take(input) % (cell + 1));
    return board;
}

/* Rewrites the entries along a path from the start, where a walk is sure to meet them. */
static void forge_path(Input *input, File file, Board board, Board goal) {
    if (entry_offset(file, board, goal) < 0) return;
    uint8_t distance = take(input);
    for (int steps = take(input); steps > 0; steps--) {
        file.bytes[entry_offset(file, board, goal)] = distance;
        if (slide(&board, "udlr"[take(input) % 4])) distance--;
    }
}

static File spoil_bytes(Input *input, File file) {
    for (int edits = take(input) % 8; edits > 0; edits--) {
        const size_t at = take_offset(input) % file.len;
        file.bytes[at] = take(input);
    }
    const uint8_t choices = take(input);
    if (!(choices & 1)) seal_header(file);
    if (!(choices & 2) && file.len < BLOCK_LEN) seal_blocks(file);
    if (!(choices & 4)) return file;
    const File resized = resized_copy(file, take_offset(input));
    free(file.bytes);
    return resized;
}

static void check_queries(const tilebase *table, Board start, Board goal, size_t capacity) {
    char hint[5], *moves = malloc(capacity);
    const int distance = tilebase_distance(table, start.cells, goal.cells);
    const int hinted = tilebase_hint(table, start.cells, goal.cells, hint, sizeof hint);
    const int len = tilebase_solve(table, start.cells, goal.cells, moves, capacity);
    CHECK(strlen(hint) == (size_t)(hinted < 0 ? 0 : hinted));
    if (distance < 0) {
        CHECK(hinted == distance && len == distance);
    } else if (len < 0) {
        CHECK(len == TILEBASE_DAMAGED || (len == TILEBASE_NO_ROOM && capacity <= (size_t)distance));
    } else {
        CHECK(len == distance && strlen(moves) == (size_t)len && leads_to(start, moves, &goal));
        CHECK(hinted == TILEBASE_DAMAGED || hint[0] == moves[0]);
    }
    free(moves);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static File file_2x3, file_3x3;
    if (!file_2x3.bytes) file_2x3 = read_data("2x3.tbl"), file_3x3 = read_data("3x3.tbl");

    Input input = {data, data + size};
    const int shape = take(&input) % 3, rows = shape == 0 ? 2 : 3, cols = shape == 1 ? 2 : 3;
    const File original = rows == cols ? file_3x3 : file_2x3;
    Board start = take_board(&input, rows, cols), goal = take_board(&input, rows, cols);
    File file = resized_copy(original, original.len);
    forge_path(&input, file, start, goal);
    file = spoil_bytes(&input, file);

    /* Summing the 3x3 file on every run would leave little time for anything else. */
    tilebase table;
    const int error = (rows == cols ? tilebase_open_trusted : tilebase_open)(
        &table, file.bytes, file.len, rows ^ take(&input), cols);
    const long offset = error ? -1 : entry_offset(file, start, goal);
    CHECK(tilebase_distance(&table, start.cells, goal.cells) ==
          (error ? TILEBASE_NOT_OPEN : offset < 0 ? TILEBASE_UNREACHABLE : file.bytes[offset]));

    const int cell = take(&input) % (rows * cols);
    start.cells[cell] ^= take(&input);
    goal.cells[cell] ^= take(&input);
    check_queries(&table, start, goal, (uint8_t)~take(&input));
    free(file.bytes);
    return 0;
}
