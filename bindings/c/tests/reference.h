/* docs/format.md followed to the letter, sharing no code with tilebase.h. Tests and the fuzzer use
 * it to forge files and to judge answers. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

enum { HEADER_LEN = 64, BLOCK_LEN = 65536 };

typedef struct {
    uint8_t *bytes;
    size_t len;
} File;

typedef struct {
    int rows, cols;
    uint8_t cells[12];
} Board;

/* The allocation is exact, so that the address sanitizer sees any read past the end. */
static inline File resized_copy(File file, size_t len) {
    File copy = {(uint8_t *)calloc(len ? len : 1, 1), len};
    CHECK(copy.bytes);
    memcpy(copy.bytes, file.bytes, len < file.len ? len : file.len);
    return copy;
}

static inline File read_data(const char *name) {
    static uint8_t buffer[1 << 20];
    char path[64];
    snprintf(path, sizeof path, "data/%s", name);
    FILE *stream = fopen(path, "rb");
    CHECK(stream);
    const File file = {buffer, fread(buffer, 1, sizeof buffer, stream)};
    CHECK(feof(stream));
    fclose(stream);
    return resized_copy(file, file.len);
}

static inline size_t factorial(int n) { return n < 2 ? 1 : (size_t)n * factorial(n - 1); }

static inline void write_crc(uint8_t *out, const uint8_t *bytes, size_t len) {
    uint32_t crc = 0xFFFFFFFF;
    for (size_t bit = 0; bit < 8 * len; bit++)
        crc = (crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)(~crc >> 8 * i);
}

static inline void seal_header(File file) { write_crc(file.bytes + 20, file.bytes, 20); }

static inline void seal_blocks(File file) {
    const size_t blocks = (file.len - HEADER_LEN + BLOCK_LEN + 3) / (BLOCK_LEN + 4);
    const size_t end = file.len - 4 * blocks;
    for (size_t block = 0, at = HEADER_LEN; at < end; block++, at += BLOCK_LEN)
        write_crc(file.bytes + end + 4 * block, file.bytes + at,
                  end - at < BLOCK_LEN ? end - at : (size_t)BLOCK_LEN);
}

static inline int cell_of(const Board *board, int tile) {
    int cell = 0;
    while (board->cells[cell] != tile) cell++;
    return cell;
}

static inline Board solved(int rows, int cols) {
    Board board = {rows, cols, {0}};
    for (int tile = 1; tile < rows * cols; tile++) board.cells[tile - 1] = (uint8_t)tile;
    return board;
}

static inline void swap_cells(Board *board, int here, int there) {
    const uint8_t tile = board->cells[here];
    board->cells[here] = board->cells[there];
    board->cells[there] = tile;
}

static inline Board shuffled(int rows, int cols, uint64_t *seed) {
    Board board = solved(rows, cols);
    for (int cell = 1; cell < rows * cols; cell++) {
        *seed = *seed * 6364136223846793005u + 1442695040888963407u;
        swap_cells(&board, cell, (int)(*seed >> 33) % (cell + 1));
    }
    return board;
}

/* Gives 0 if the blank would leave the board. */
static inline int slide(Board *board, char move) {
    const int blank = cell_of(board, 0), row = blank / board->cols, col = blank % board->cols;
    if (move == 'u' && row > 0) swap_cells(board, blank, blank - board->cols);
    if (move == 'd' && row < board->rows - 1) swap_cells(board, blank, blank + board->cols);
    if (move == 'l' && col > 0) swap_cells(board, blank, blank - 1);
    if (move == 'r' && col < board->cols - 1) swap_cells(board, blank, blank + 1);
    return board->cells[blank] != 0;
}

static inline int leads_to(Board board, const char *moves, const Board *goal) {
    for (; *moves; moves++)
        if (!slide(&board, *moves)) return 0;
    return memcmp(board.cells, goal->cells, sizeof board.cells) == 0;
}

typedef enum { TRANSPOSE, REVERSE_ROWS, REVERSE_EACH_ROW } Turn;

static inline Board turned(Board from, Turn turn) {
    Board to = from;
    if (turn == TRANSPOSE) to.rows = from.cols, to.cols = from.rows;
    for (int cell = 0; cell < from.rows * from.cols; cell++) {
        const int row = cell / from.cols, col = cell % from.cols;
        const int target = turn == TRANSPOSE      ? col * to.cols + row
                           : turn == REVERSE_ROWS ? (to.rows - 1 - row) * to.cols + col
                                                  : row * to.cols + to.cols - 1 - col;
        to.cells[target] = from.cells[cell];
    }
    return to;
}

static inline void turn_both_if(int is_needed, Turn turn, Board *start, Board *goal) {
    if (is_needed) *start = turned(*start, turn), *goal = turned(*goal, turn);
}

static inline int blank_row(const Board *board) { return cell_of(board, 0) / board->cols; }
static inline int blank_col(const Board *board) { return cell_of(board, 0) % board->cols; }

/* Where the file holds the pair's distance, or -1 if the goal is unreachable. */
static inline long entry_offset(File file, Board start, Board goal) {
    turn_both_if(goal.rows > goal.cols, TRANSPOSE, &start, &goal);
    turn_both_if(2 * blank_row(&goal) + 1 < goal.rows, REVERSE_ROWS, &start, &goal);
    turn_both_if(2 * blank_col(&goal) + 1 < goal.cols, REVERSE_EACH_ROW, &start, &goal);
    turn_both_if(goal.rows == goal.cols && blank_row(&goal) < blank_col(&goal), TRANSPOSE, &start,
                 &goal);

    const int n = goal.rows * goal.cols;
    size_t section = 0, rank = 0;
    int sum = goal.cols % 2 == 0 ? blank_row(&start) + blank_row(&goal) : 0;
    while (file.bytes[16 + section] != cell_of(&goal, 0)) section++;
    for (int cell = 0, place = 0; cell < n; cell++) {
        if (start.cells[cell] == 0) continue;
        for (int later = cell + 1; later < n; later++)
            if (start.cells[later] != 0 &&
                cell_of(&goal, start.cells[later]) < cell_of(&goal, start.cells[cell]))
                sum++, rank += factorial(n - 2 - place);
        place++;
    }
    const size_t before = section * factorial(n) + (size_t)cell_of(&start, 0) * factorial(n - 1);
    return sum % 2 ? -1 : (long)(HEADER_LEN + before / 2 + rank / 2);
}

#endif
