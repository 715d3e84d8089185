// A change here is a pair of blocks, such as short grass to air. It is spread evenly if
//
// - it occurs in half of the chunks that have its generated block, away from any building;
// - it takes nearly all of a ground plant or of a natural solid block, in a few such chunks; or
// - it swaps most of a block for another solid one in half of the chunks, built in or not.
//
// Unverified: the captured saves have too few edits to show that players keep under these limits.
#include "goldens/saves/budgets/even_spread.h"

#include <stdlib.h>

enum { MANY_CHUNKS = 12, FEW_CHUNKS = 4, FEW_BLOCKS = 8 };

// How often one change occurs in one chunk.
typedef struct {
    uint32_t change; // the generated block in the upper half, and the saved one in the lower
    int cell;
    uint32_t count;
} occurrence;

typedef SC_LIST(occurrence) occurrence_list;

typedef struct {
    sc_tile *tile;
    sc_block_counts *const *generated;
    const char *candidate;
    bool *is_built_in; // by cell
} survey;

bool sc_is_natural_block(const sc_block_counts *generated, sc_state saved) {
    if (saved >= SC_STATE_COUNT)
        return false;
    sc_family family = sc_family_of(saved);
    return generated->of[sc_state_block[saved]] > 0 || sc_is_empty_block(saved) ||
           family == SC_FAMILY_PLANT || family == SC_FAMILY_DOUBLE_PLANT ||
           family == SC_FAMILY_LEAVES;
}

static uint32_t change_of(const sc_block_difference *difference) {
    return (uint32_t)sc_state_block[difference->generated] << 16 |
           sc_state_block[sc_known_state(difference->saved)];
}

static int by_change(const void *a, const void *b, void *unused) {
    return SC_COMPARE(((const occurrence *)a)->change, ((const occurrence *)b)->change);
}

// Adds each change that a chunk has to the list, once.
static void list_changes(const survey *self, int cell, occurrence_list *all) {
    const sc_tile_chunk *chunk = &self->tile->chunks[cell];
    SC_AUTO occurrence_list own = {0};
    for (size_t i = 0; i < chunk->differences.count; i++)
        if (chunk->differences.items[i].cause == self->candidate)
            SC_PUSH(own, (occurrence){change_of(&chunk->differences.items[i]), cell, 1});
    SC_SORT(own, by_change);
    for (size_t i = 0; i < own.count; i++) {
        if (i > 0 && own.items[i].change == own.items[i - 1].change)
            all->items[all->count - 1].count++;
        else
            SC_PUSH(*all, own.items[i]);
    }
}

// One block that is not natural may be a faulty generator's, so building takes two different ones
// in a chunk. It then counts for the chunks around as well.
static void find_building(const survey *self, const occurrence_list *all) {
    g_autofree sc_block *first = g_new0(sc_block, (guint)self->tile->count);
    for (size_t i = 0; i < all->count; i++) {
        int cell = all->items[i].cell;
        sc_block saved = (sc_block)all->items[i].change;
        if (sc_is_natural_block(self->generated[cell], sc_default_state(saved)))
            continue;
        if (first[cell] == SC_BLOCK_AIR)
            first[cell] = saved;
        for (int near = 0; near < SC_NEAR && first[cell] != saved; near++)
            self->is_built_in[sc_cell_near(self->tile, cell, near)] = true;
    }
}

// Judges one change by its occurrences, which run from `first` up to `end`.
static bool is_spread_evenly(const survey *self, const occurrence *first, const occurrence *end) {
    sc_block block = (sc_block)(first->change >> 16);
    sc_state from = sc_default_state(block), to = sc_default_state((sc_block)first->change);
    bool is_swap = sc_state_has(from, SC_IS_FULL_CUBE) && sc_state_has(to, SC_IS_FULL_CUBE);
    int wild = 0, cleared = 0, swapped = 0, holders = 0, wild_holders = 0;
    for (const occurrence *each = first; each < end; each++) {
        uint32_t generated = self->generated[each->cell]->of[block];
        bool is_wild = !self->is_built_in[each->cell];
        wild += is_wild;
        cleared += is_wild && each->count >= FEW_BLOCKS && each->count * 10 >= generated * 9;
        swapped += is_swap && each->count * 2 >= generated;
    }
    if (cleared >= FEW_CHUNKS && (is_swap || sc_state_has(from, SC_IS_REPLACEABLE)))
        return true;
    for (int cell = 0; cell < self->tile->count && MAX(wild, swapped) >= MANY_CHUNKS; cell++) {
        bool holds = self->generated[cell] && self->generated[cell]->of[block] > 0;
        holders += holds;
        wild_holders += holds && !self->is_built_in[cell];
    }
    return (wild >= MANY_CHUNKS && wild * 2 >= wild_holders) ||
           (swapped >= MANY_CHUNKS && swapped * 2 >= holders);
}

// Returns one occurrence of each change that is spread evenly, sorted by change.
static occurrence_list find_even_changes(const survey *self) {
    SC_AUTO occurrence_list all = {0};
    occurrence_list even = {0};
    for (int cell = 0; cell < self->tile->count; cell++)
        list_changes(self, cell, &all);
    find_building(self, &all);
    SC_SORT(all, by_change);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].change == all.items[first].change)
            end++;
        if (is_spread_evenly(self, all.items + first, all.items + end))
            SC_PUSH(even, all.items[first]);
    }
    return even;
}

static int search_by_change(const void *a, const void *b) {
    return by_change(a, b, NULL);
}

void sc_refuse_even_changes(sc_tile *tile, sc_block_counts *const *generated, const char *candidate,
                            const char *refusal) {
    g_autofree bool *is_built_in = g_new0(bool, tile->count);
    SC_AUTO occurrence_list even =
        find_even_changes(&(survey){tile, generated, candidate, is_built_in});
    for (int cell = 0; cell < tile->count && even.count > 0; cell++) {
        for (size_t i = 0; i < tile->chunks[cell].differences.count; i++) {
            sc_block_difference *difference = &tile->chunks[cell].differences.items[i];
            occurrence wanted = {.change = change_of(difference)};
            if (difference->cause == candidate &&
                bsearch(&wanted, even.items, even.count, sizeof wanted, search_by_change))
                sc_answer_difference(difference, SC_UNANSWERED, refusal);
        }
    }
}
