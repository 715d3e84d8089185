// A part of a saved world that is small enough to hold in memory, with its bare terrain.
#pragma once

#include "goldens/saves/save.h"

typedef struct {
    sc_chunk *saved;
    sc_chunk *terrain; // before features, and no further than the saved chunk got
    bool is_wanted;    // it is scored here. The rest are margin
    bool is_decorated;
    bool is_comparable; // the save shows which chunks have written to it
} sc_lot;

// A grid whose cells run x outer, z inner. A cell within 3 of a decorated one is in the grid.
typedef struct {
    const sc_generator *generator;
    int32_t threads;
    sc_chunk_pos corner;
    int32_t depth, count;
    sc_lot *lots;
} sc_tract;

// The chunks of a dimension that have biomes, in groups that each make a tract. Each is a GArray of
// sc_chunk_pos.
GPtrArray *sc_divide_into_tracts(const sc_saved_dimension *dimension);

sc_tract *sc_tract_load(const sc_saved_dimension *dimension, const GArray *wanted);
void sc_tract_free(sc_tract *tract);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_tract, sc_tract_free)

static inline sc_chunk_pos sc_cell_pos(const sc_tract *tract, int cell) {
    return (sc_chunk_pos){tract->corner.x + cell / tract->depth,
                          tract->corner.z + cell % tract->depth};
}

static inline int sc_cell_index(const sc_tract *tract, sc_chunk_pos pos) {
    return (pos.x - tract->corner.x) * tract->depth + pos.z - tract->corner.z;
}

// The cells of the 3 by 3 around a cell are its `near` ones, and those of the 5 by 5 its `far`
// ones. Both count x outer, so that the last is opposite the first.
enum { SC_NEAR = 9, SC_NEAR_SELF = 4, SC_FAR = 25, SC_FAR_SELF = 12 };

static inline int sc_cell_near(const sc_tract *tract, int cell, int near) {
    return cell + (near / 3 - 1) * tract->depth + near % 3 - 1;
}

static inline int sc_cell_far(const sc_tract *tract, int cell, int far) {
    return cell + (far / 5 - 2) * tract->depth + far % 5 - 2;
}

// Where one near cell is, seen from another.
static inline int sc_far_between(int from_near, int to_near) {
    return (to_near / 3 - from_near / 3 + 2) * 5 + to_near % 3 - from_near % 3 + 2;
}

static inline int sc_far_distance(int far) {
    return MAX(ABS(far / 5 - 2), ABS(far % 5 - 2));
}

// Whether its blocks say anything about the order.
static inline bool sc_is_evidence(const sc_lot *lot) {
    return lot->is_comparable && lot->saved->status >= SC_STATUS_CARVERS;
}
