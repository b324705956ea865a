/* tilebase.h 2.0.0: the fewest moves between any two boards of a sliding-tile puzzle.
 *
 * Reads a tilebase table (docs/format.md) from bytes that you supply. It is C99 and C++, has
 * nothing to define or link, never allocates, and keeps no global state.
 *
 * A board is rows * cols bytes in reading order: the tiles from 1, and 0 for the blank. A NULL goal
 * has the tiles in order and the blank last. A move is the way the blank goes: u, d, l or r.
 *
 * Names that end in an underscore are private.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef TILEBASE_H
#define TILEBASE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TILEBASE_MAX_CELLS 12
/* The longest solution of any size. One char more holds any hint or solution. */
#define TILEBASE_MAX_MOVES 80

enum {
    TILEBASE_OK = 0,
    TILEBASE_UNREACHABLE = -1, /* an answer; everything below it is an error */
    TILEBASE_BAD_START = -2,
    TILEBASE_BAD_GOAL = -3,
    TILEBASE_NO_ROOM = -4,
    TILEBASE_NOT_OPEN = -5,
    TILEBASE_WRONG_SIZE = -6,
    TILEBASE_EMPTY = -7,
    TILEBASE_FOREIGN = -8,
    TILEBASE_NEWER = -9,
    TILEBASE_TRUNCATED = -10,
    TILEBASE_DAMAGED = -11
};

/* All that follows from the cell of the goal's blank, worked out when the table is opened. */
typedef struct {
    /* By goal cell: its tile's place in the turned goal's list, times 4 to select a nibble. */
    uint8_t name_shift[TILEBASE_MAX_CELLS];
    struct tilebase_listing_ {
        const uint8_t *entries;
        uint8_t parity;                        /* what a reachable board's digits add up to */
        uint8_t cells[TILEBASE_MAX_CELLS - 1]; /* where the turned start's tiles are, in order */
    } by_start_blank[TILEBASE_MAX_CELLS];
} tilebase_frame_;

/* An open table. Any number of threads may query it at once. It may be copied, and needs no
 * closing. */
typedef struct tilebase {
    int rows_, cols_, cells_;
    uint8_t default_goal_[TILEBASE_MAX_CELLS];
    tilebase_frame_ by_goal_blank_[TILEBASE_MAX_CELLS];
} tilebase;

/* Checks a table file's bytes and opens `t` for boards of rows x cols: the file's size or its
 * transpose. The bytes need no alignment, and must stay in place, unchanged, while `t` is in use.
 * Gives TILEBASE_OK or an error, after which queries on `t` give TILEBASE_NOT_OPEN. */
static inline int tilebase_open(tilebase *t, const void *bytes, size_t len, int rows, int cols);

/* The same without the checksums of the distances, so it reads only the header. Damaged bytes can
 * then give wrong answers, but never a crash or a hang. */
static inline int tilebase_open_trusted(tilebase *t, const void *bytes, size_t len, int rows,
                                        int cols);

/* Gives the fewest moves from `start` to `goal`, TILEBASE_UNREACHABLE, or an error. */
static inline int tilebase_distance(const tilebase *t, const uint8_t *start, const uint8_t *goal);

/* Writes every move that begins a shortest solution, in the order udlr, as a string of at most
 * `capacity` chars with its NUL. Gives its length, or else TILEBASE_UNREACHABLE or an error, and
 * then the string is empty. */
static inline int tilebase_hint(const tilebase *t, const uint8_t *start, const uint8_t *goal,
                                char *moves, size_t capacity);

/* The same, but writes a shortest solution: the first in the order udlr. */
static inline int tilebase_solve(const tilebase *t, const uint8_t *start, const uint8_t *goal,
                                 char *moves, size_t capacity);

/* Describes a result of any of the above, in a string that lives for ever. */
static inline const char *tilebase_strerror(int result) {
    switch (result) {
    case TILEBASE_UNREACHABLE: return "no moves lead from the start to the goal";
    case TILEBASE_BAD_START: return "the start does not have each tile and the blank once";
    case TILEBASE_BAD_GOAL: return "the goal does not have each tile and the blank once";
    case TILEBASE_NO_ROOM: return "the moves do not fit in the buffer";
    case TILEBASE_NOT_OPEN: return "the table is not open";
    case TILEBASE_WRONG_SIZE: return "the table is for boards of another size";
    case TILEBASE_EMPTY: return "the table file is empty";
    case TILEBASE_FOREIGN: return "not a tilebase table: it does not begin with \"TILEBASE\"";
    case TILEBASE_NEWER:
        return "the table has a later format, but tilebase.h reads only distance tables of up to "
               "12 cells, not the pattern tables of 4x4 and 5x5";
    case TILEBASE_TRUNCATED: return "the table is truncated";
    case TILEBASE_DAMAGED: return "the table is damaged";
    default: return result >= 0 ? "no error" : "unknown error";
    }
}

/* ---- Checking a file ---- */

enum { TILEBASE_HEADER_LEN_ = 64, TILEBASE_BLOCK_LEN_ = 65536, TILEBASE_MAX_SECTIONS_ = 4 };

/* Bytes 12 to 19 of the header. */
typedef struct {
    uint8_t rows, cols, metric, sections, homes[TILEBASE_MAX_SECTIONS_];
} tilebase_layout_;

static inline uint32_t tilebase_factorial_(int n) {
    static const uint32_t factorials[TILEBASE_MAX_CELLS + 1] = {
        1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600};
    return factorials[n];
}

static inline size_t tilebase_entries_len_(const tilebase_layout_ *layout) {
    return layout->sections * (tilebase_factorial_(layout->rows * layout->cols) / 2);
}

static inline uint32_t tilebase_u32_(const uint8_t *bytes) {
    const uint32_t b0 = bytes[0], b1 = bytes[1], b2 = bytes[2], b3 = bytes[3];
    return b0 | b1 << 8 | b2 << 16 | b3 << 24;
}

static inline uint32_t tilebase_crc_shift_byte_(uint32_t crc) {
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    return crc;
}

static inline uint32_t tilebase_crc_finish_(uint32_t crc, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) crc = tilebase_crc_shift_byte_(crc ^ bytes[i]);
    return ~crc;
}

/* The CRC-32 of a block, eight bytes a step. slices[k][b] is what byte b adds, k bytes later. */
static inline uint32_t tilebase_block_crc_(uint32_t slices[8][256], const uint8_t *bytes,
                                           size_t len) {
    uint32_t crc = 0xFFFFFFFF;
    for (; len >= 8; bytes += 8, len -= 8) {
        const uint32_t head = crc ^ tilebase_u32_(bytes);
        crc = slices[0][bytes[7]] ^ slices[1][bytes[6]] ^ slices[2][bytes[5]] ^
              slices[3][bytes[4]] ^ slices[4][head >> 24] ^ slices[5][head >> 16 & 255] ^
              slices[6][head >> 8 & 255] ^ slices[7][head & 255];
    }
    return tilebase_crc_finish_(crc, bytes, len);
}

static inline int tilebase_check_blocks_(const uint8_t *entries, size_t len) {
    const uint8_t *checksum = entries + len;
    uint32_t slices[8][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int k = 0; k < 8; k++) slices[k][byte] = crc = tilebase_crc_shift_byte_(crc);
    }
    for (size_t at = 0; at < len; at += TILEBASE_BLOCK_LEN_, checksum += 4) {
        size_t block_len = len - at;
        if (block_len > TILEBASE_BLOCK_LEN_) block_len = TILEBASE_BLOCK_LEN_;
        if (tilebase_block_crc_(slices, entries + at, block_len) != tilebase_u32_(checksum))
            return TILEBASE_DAMAGED;
    }
    return TILEBASE_OK;
}

static inline int tilebase_is_stored_(const tilebase_layout_ *layout) {
    static const tilebase_layout_ stored[] = {
        {2, 2, 1, 1, {3}},         {2, 3, 1, 2, {5, 4}},    {2, 4, 1, 2, {7, 6}},
        {3, 3, 1, 3, {8, 7, 4}},   {2, 5, 1, 3, {9, 8, 7}}, {3, 4, 1, 4, {11, 10, 7, 6}},
        {2, 6, 1, 3, {11, 10, 9}},
    };
    for (size_t i = 0; i < sizeof stored / sizeof *stored; i++)
        if (memcmp(layout, &stored[i], sizeof *layout) == 0) return 1;
    return 0;
}

/* Checks all but the blocks, in the order that names the real cause. */
static inline int tilebase_read_header_(const uint8_t *file, size_t len, tilebase_layout_ *layout) {
    static const uint8_t padding[TILEBASE_HEADER_LEN_ - 24] = {0};
    if (!file || len == 0) return TILEBASE_EMPTY;
    if (memcmp(file, "TILEBASE", len < 8 ? len : 8) != 0) return TILEBASE_FOREIGN;
    if (len < TILEBASE_HEADER_LEN_) return TILEBASE_TRUNCATED;

    const uint32_t version = tilebase_u32_(file + 8);
    memcpy(layout, file + 12, sizeof *layout);
    if (version > 1) return TILEBASE_NEWER;
    if (tilebase_crc_finish_(0xFFFFFFFF, file, 20) != tilebase_u32_(file + 20) ||
        memcmp(file + 24, padding, sizeof padding) != 0)
        return TILEBASE_DAMAGED;
    if (layout->metric != 1) return TILEBASE_NEWER;
    if (version != 1 || !tilebase_is_stored_(layout)) return TILEBASE_DAMAGED;

    const size_t entries_len = tilebase_entries_len_(layout);
    const size_t blocks = (entries_len + TILEBASE_BLOCK_LEN_ - 1) / TILEBASE_BLOCK_LEN_;
    const size_t file_len = TILEBASE_HEADER_LEN_ + entries_len + 4 * blocks;
    if (len < file_len) return TILEBASE_TRUNCATED;
    return len > file_len ? TILEBASE_DAMAGED : TILEBASE_OK;
}

/* ---- Opening ---- */

/* Where `cell` goes when the board is turned to bring `goal_blank` onto a home. */
static inline int tilebase_turn_(int rows, int cols, int goal_blank, int cell) {
    int r = goal_blank / cols, c = goal_blank % cols, row = cell / cols, col = cell % cols;
    if (rows > cols) return tilebase_turn_(cols, rows, c * rows + r, col * rows + row);
    if (2 * r + 1 < rows) r = rows - 1 - r, row = rows - 1 - row;
    if (2 * c + 1 < cols) c = cols - 1 - c, col = cols - 1 - col;
    return rows == cols && r < c ? col * cols + row : row * cols + col;
}

static inline void tilebase_build_frame_(tilebase *t, int goal_blank,
                                         const tilebase_layout_ *layout, const uint8_t *section) {
    tilebase_frame_ *frame = &t->by_goal_blank_[goal_blank];
    const int n = t->cells_, cols = layout->cols;
    int turned[TILEBASE_MAX_CELLS] = {0};
    for (int cell = 0; cell < n; cell++)
        turned[cell] = tilebase_turn_(t->rows_, t->cols_, goal_blank, cell);

    const int home = turned[goal_blank];
    for (int s = 0; s + 1 < layout->sections && layout->homes[s] != home; s++)
        section += tilebase_factorial_(n) / 2;

    for (int blank = 0; blank < n; blank++) {
        const int b = turned[blank];
        frame->by_start_blank[blank].entries = section + (size_t)b * tilebase_factorial_(n - 1) / 2;
        frame->by_start_blank[blank].parity = cols % 2 == 0 && (b / cols + home / cols) % 2 == 1;
        for (uint8_t cell = 0; cell < n; cell++) {
            if (cell == blank) continue;
            const int place = turned[cell] - (turned[cell] > b);
            frame->by_start_blank[blank].cells[place] = cell;
            if (blank == goal_blank) frame->name_shift[cell] = (uint8_t)(4 * place);
        }
    }
}

static inline int tilebase_open_(tilebase *t, const void *bytes, size_t len, int rows, int cols,
                                 int is_trusted) {
    const uint8_t *file = (const uint8_t *)bytes;
    tilebase_layout_ layout;
    if (!t) return TILEBASE_NOT_OPEN;
    memset(t, 0, sizeof *t);

    int error = tilebase_read_header_(file, len, &layout);
    if (error) return error;
    if (!(rows == layout.rows && cols == layout.cols) &&
        !(rows == layout.cols && cols == layout.rows))
        return TILEBASE_WRONG_SIZE;
    const uint8_t *entries = file + TILEBASE_HEADER_LEN_;
    if (!is_trusted) error = tilebase_check_blocks_(entries, tilebase_entries_len_(&layout));
    if (error) return error;

    t->rows_ = rows;
    t->cols_ = cols;
    t->cells_ = rows * cols;
    for (int cell = 0; cell < t->cells_; cell++) {
        t->default_goal_[cell] = (uint8_t)((cell + 1) % t->cells_);
        tilebase_build_frame_(t, cell, &layout, entries);
    }
    return TILEBASE_OK;
}

static inline int tilebase_open(tilebase *t, const void *bytes, size_t len, int rows, int cols) {
    return tilebase_open_(t, bytes, len, rows, cols, 0);
}

static inline int tilebase_open_trusted(tilebase *t, const void *bytes, size_t len, int rows,
                                        int cols) {
    return tilebase_open_(t, bytes, len, rows, cols, 1);
}

/* ---- Looking up ---- */

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
/* GCC cannot tell that the 3x3 path never runs on a caller's shorter board. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#define TILEBASE_GNU_
#define TILEBASE_ALWAYS_INLINE_ __attribute__((always_inline)) inline
#define TILEBASE_UNROLL_ _Pragma("GCC unroll 12")
#else
#define TILEBASE_ALWAYS_INLINE_ inline
#define TILEBASE_UNROLL_
#endif

/* Notes the cell of each tile, and tells whether the board has each of 0 to n - 1 once. */
static TILEBASE_ALWAYS_INLINE_ int tilebase_locate_(int n, const uint8_t *board,
                                                    uint8_t cell_of[256]) {
    /* Any byte is a valid index, which spares a range check for each cell. */
    static const uint32_t bit_of[256] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048};
    uint32_t present = 0;
    TILEBASE_UNROLL_
    for (int cell = 0; cell < n; cell++) {
        const uint8_t tile = board[cell];
        cell_of[tile] = (uint8_t)cell;
        present |= bit_of[tile];
    }
    return present == (1u << n) - 1;
}

static TILEBASE_ALWAYS_INLINE_ int tilebase_look_up_(int n, const tilebase *t, const uint8_t *start,
                                                     const uint8_t *goal) {
    uint8_t start_cell_of[256], goal_cell_of[256];
    if (!tilebase_locate_(n, start, start_cell_of)) return TILEBASE_BAD_START;
    if (!tilebase_locate_(n, goal, goal_cell_of)) return TILEBASE_BAD_GOAL;
    const tilebase_frame_ *frame = &t->by_goal_blank_[goal_cell_of[0]];
    const uint8_t *cells = frame->by_start_blank[start_cell_of[0]].cells;

    /* For each name, a nibble counts the smaller names still to come: that is its Lehmer digit. */
    uint64_t smaller = UINT64_C(0xFEDCBA9876543210);
    uint32_t rank = 0, sum = frame->by_start_blank[start_cell_of[0]].parity;
    TILEBASE_UNROLL_
    for (int place = 0; place < n - 2; place++) {
        const unsigned shift = frame->name_shift[goal_cell_of[start[cells[place]]]];
        const uint32_t digit = smaller >> shift & 15;
        smaller -= UINT64_C(0x1111111111111110) << shift;
        rank += digit * tilebase_factorial_(n - 2 - place);
        sum += digit;
    }
    /* Half of all pairs are unreachable, so a branch would mispredict. An odd sum gives -1. */
    return frame->by_start_blank[start_cell_of[0]].entries[rank / 2] | -(int)(sum & 1);
}

static inline int tilebase_distance(const tilebase *t, const uint8_t *start, const uint8_t *goal) {
    if (!t || t->cells_ == 0) return TILEBASE_NOT_OPEN;
    if (!start) return TILEBASE_BAD_START;
    if (!goal) goal = t->default_goal_;
    /* With a constant size, the lookup compiles to straight-line code. */
    return t->cells_ == 9 ? tilebase_look_up_(9, t, start, goal)
                          : tilebase_look_up_(t->cells_, t, start, goal);
}

#ifdef TILEBASE_GNU_
#pragma GCC diagnostic pop
#endif

/* ---- Walking: every step is checked, so no table can lead a walk astray ---- */

typedef struct {
    const tilebase *table;
    const uint8_t *goal;
    uint8_t board[TILEBASE_MAX_CELLS];
    int blank, distance;
} tilebase_walk_;

static inline int tilebase_is_plausible_(const tilebase_walk_ *walk) {
    const int is_goal = memcmp(walk->board, walk->goal, (size_t)walk->table->cells_) == 0;
    return walk->distance <= TILEBASE_MAX_MOVES && (walk->distance == 0) == is_goal;
}

/* Gives TILEBASE_OK, TILEBASE_UNREACHABLE or an error. */
static inline int tilebase_begin_(tilebase_walk_ *walk, const tilebase *t, const uint8_t *start,
                                  const uint8_t *goal) {
    memset(walk, 0, sizeof *walk);
    walk->distance = tilebase_distance(t, start, goal);
    if (walk->distance < 0) return walk->distance;
    walk->table = t;
    walk->goal = goal ? goal : t->default_goal_;
    memcpy(walk->board, start, (size_t)t->cells_);
    while (start[walk->blank] != 0) walk->blank++;
    return tilebase_is_plausible_(walk) ? TILEBASE_OK : TILEBASE_DAMAGED;
}

/* Makes the move and gives 1 if it leads one closer. Otherwise gives 0 or an error. */
static inline int tilebase_step_closer_(tilebase_walk_ *walk, char move) {
    const tilebase *t = walk->table;
    const int row = walk->blank / t->cols_ + (move == 'd') - (move == 'u');
    const int col = walk->blank % t->cols_ + (move == 'r') - (move == 'l');
    if (row < 0 || row >= t->rows_ || col < 0 || col >= t->cols_) return 0;

    tilebase_walk_ next = *walk;
    next.blank = row * t->cols_ + col;
    next.board[walk->blank] = next.board[next.blank];
    next.board[next.blank] = 0;
    next.distance = tilebase_distance(t, next.board, next.goal);
    if (next.distance != walk->distance - 1) return 0;
    *walk = next;
    return tilebase_is_plausible_(walk) ? 1 : TILEBASE_DAMAGED;
}

static inline int tilebase_find_hint_(const tilebase_walk_ *walk, char *found) {
    int len = 0;
    for (const char *move = "udlr"; *move; move++) {
        tilebase_walk_ trial = *walk;
        const int is_closer = tilebase_step_closer_(&trial, *move);
        if (is_closer < 0) return is_closer;
        if (is_closer) found[len++] = *move;
    }
    return len == 0 && walk->distance > 0 ? TILEBASE_DAMAGED : len;
}

static inline int tilebase_find_solution_(tilebase_walk_ *walk, char *found) {
    int len = 0;
    while (walk->distance > 0) {
        int is_closer = 0;
        for (const char *move = "udlr"; *move && !is_closer; move++) {
            is_closer = tilebase_step_closer_(walk, *move);
            found[len] = *move;
        }
        if (is_closer != 1) return TILEBASE_DAMAGED;
        len++;
    }
    return len;
}

/* Hands over `result` moves as a string. The caller never sees a part of an answer. */
static inline int tilebase_deliver_(int result, const char *found, char *moves, size_t capacity) {
    if (!moves || capacity == 0) return result < 0 ? result : TILEBASE_NO_ROOM;
    moves[0] = '\0';
    if (result <= 0) return result;
    if ((size_t)result >= capacity) return TILEBASE_NO_ROOM;
    memcpy(moves, found, (size_t)result);
    moves[result] = '\0';
    return result;
}

static inline int tilebase_hint(const tilebase *t, const uint8_t *start, const uint8_t *goal,
                                char *moves, size_t capacity) {
    tilebase_walk_ walk;
    char found[4];
    int result = tilebase_begin_(&walk, t, start, goal);
    if (result == TILEBASE_OK) result = tilebase_find_hint_(&walk, found);
    return tilebase_deliver_(result, found, moves, capacity);
}

static inline int tilebase_solve(const tilebase *t, const uint8_t *start, const uint8_t *goal,
                                 char *moves, size_t capacity) {
    tilebase_walk_ walk;
    char found[TILEBASE_MAX_MOVES];
    int result = tilebase_begin_(&walk, t, start, goal);
    if (result == TILEBASE_OK) result = tilebase_find_solution_(&walk, found);
    return tilebase_deliver_(result, found, moves, capacity);
}

#endif
