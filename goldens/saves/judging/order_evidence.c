#include "goldens/saves/judging/order_evidence.h"

#include "goldens/saves/decoration/final_chunk.h"

// This replaces a feature's fingerprint once two orders have given it different ones.
#define VARIES UINT64_MAX

typedef struct {
    uint64_t bits[(SC_BLOCK_COUNT + 63) / 64];
} block_set;

// What the runs so far have shown of one cell.
typedef struct {
    // The block indices, in rising order, at which no run has given the save's state. It is NULL
    // before the first run, and in a cell that is not scored.
    GArray *never_matched;
    GArray *fingerprints;      // of each feature of the cell's turn, or VARIES
    block_set order_dependent; // the blocks that the features marked VARIES have written
} cell_evidence;

struct sc_order_evidence {
    const sc_tile *tile;
    cell_evidence cells[];
};

sc_order_evidence *sc_order_evidence_create(const sc_tile *tile) {
    sc_order_evidence *evidence =
        g_malloc0(sizeof *evidence + (size_t)tile->count * sizeof(cell_evidence));
    evidence->tile = tile;
    return evidence;
}

void sc_order_evidence_free(sc_order_evidence *evidence) {
    for (int cell = 0; cell < evidence->tile->count; cell++) {
        g_clear_pointer(&evidence->cells[cell].never_matched, g_array_unref);
        g_clear_pointer(&evidence->cells[cell].fingerprints, g_array_unref);
    }
    g_free(evidence);
}

// The first run lists all its differences from the save, and each later run removes those that it
// gets right.
static void note_matches(cell_evidence *own, const sc_chunk *saved, const sc_chunk *ours) {
    g_autoptr(GArray) before = own->never_matched;
    own->never_matched = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0; before && i < before->len; i++) {
        uint32_t at = g_array_index(before, uint32_t, i);
        if (sc_state_at_index(saved, at) != sc_state_at_index(ours, at))
            g_array_append_val(own->never_matched, at);
    }
    if (!before)
        SC_EACH_DIFFERENCE (at, saved, ours)
            g_array_append_val(own->never_matched, at);
}

// Compares a turn's features with those of the same turn in the earlier runs.
static void note_order_dependent(cell_evidence *own, const sc_decoration *decoration) {
    if (!own->fingerprints)
        own->fingerprints = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < decoration->features.count; i++)
        if (i == own->fingerprints->len)
            g_array_append_val(own->fingerprints, decoration->features.items[i].fingerprint);
        else if (g_array_index(own->fingerprints, uint64_t, i) !=
                 decoration->features.items[i].fingerprint)
            g_array_index(own->fingerprints, uint64_t, i) = VARIES;
    for (int near = 0; near < SC_NEAR; near++)
        for (size_t i = 0; i < decoration->parts[near].writes.count; i++) {
            sc_logged_write write = decoration->parts[near].writes.items[i];
            sc_block block = sc_state_block[write.state];
            if (g_array_index(own->fingerprints, uint64_t, write.feature) == VARIES)
                own->order_dependent.bits[block / 64] |= UINT64_C(1) << block % 64;
        }
}

void sc_order_evidence_add(sc_order_evidence *evidence, const sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++) {
        const sc_tile_chunk *tile_chunk = &run->tile->chunks[cell];
        if (run->decorations[cell])
            note_order_dependent(&evidence->cells[cell], run->decorations[cell]);
        if (sc_is_scored(tile_chunk))
            note_matches(&evidence->cells[cell], tile_chunk->saved,
                         sc_assemble_final_chunk(run, cell, run->pool->workers[0], 0).chunk);
    }
}

static int by_number(const void *a, const void *b) {
    return SC_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

bool sc_some_order_matches(const sc_order_evidence *evidence, int cell, uint32_t at) {
    GArray *never_matched = evidence->cells[cell].never_matched;
    return never_matched && !g_array_binary_search(never_matched, &at, by_number, NULL);
}

bool sc_block_is_order_dependent(const sc_order_evidence *evidence, int cell, sc_block block) {
    for (int near = 0; near < SC_NEAR; near++) {
        const cell_evidence *writer = &evidence->cells[sc_cell_near(evidence->tile, cell, near)];
        if (writer->order_dependent.bits[block / 64] >> block % 64 & 1)
            return true;
    }
    return false;
}
