// A tract, decorated in one order.
//
// What each chunk's features wrote is kept apart from the terrain. So any chunk can be put together
// as it was at any turn, and a change of order decorates again only the chunks that it reaches.
#pragma once

#include "goldens/saves/tract.h"
#include "worldgen/features/worldgen_region.h"

typedef struct {
    uint32_t at; // 256 times the height above the chunk's bottom, plus the column
    sc_state state;
    uint16_t feature;
} sc_logged_write;

typedef struct {
    const char *name; // lasts as long as the generator
    int64_t draws;
    uint64_t course; // the same in two runs if it went the same way
    bool is_structure;
} sc_logged_feature;

typedef struct {
    SC_LIST(sc_logged_write) writes;
    sc_positions marks;
    uint64_t hash;
} sc_decoration_part;

// What one chunk's turn left in the chunks near it.
typedef struct {
    SC_LIST(sc_logged_feature) features;
    sc_decoration_part parts[SC_NEAR];
    sc_settled *settled;
    uint64_t felt[SC_FAR]; // a hash of the writes that lie close to each far cell; 0 for none
    uint64_t made_from;    // sc_surroundings at the time
} sc_decoration;

void sc_decoration_free(sc_decoration *decoration);

// Writes are hashed by squares of half a chunk, which is about as far as features look.
enum { SC_HASHED_SQUARES = 6 };

// Adds one feature's run. Its writes' hashes are added to `squares`, unless that is NULL.
void sc_decoration_log(sc_decoration *made, const sc_feature_run *run, int32_t min_y,
                       uint64_t (*squares)[SC_HASHED_SQUARES]);

// One thread's scratch space. A chunk that it gives out lasts until it is next used.
typedef struct sc_grower sc_grower;

// The tract and a grower for each of its threads.
typedef struct {
    const sc_tract *tract;
    sc_grower **growers;
    GPtrArray *surface_readers; // the ids of the features that are placed on WORLD_SURFACE_WG
    bool is_patch; // each chunk decorates bare terrain, as in simctl's own `patch` order
} sc_nursery;

sc_nursery *sc_nursery_create(const sc_tract *tract, sc_set_order set_order);
void sc_nursery_free(sc_nursery *nursery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_nursery, sc_nursery_free)

// Besides the order, what the game had unloaded or lit by then changes a turn. A chunk that was
// unloaded has lost its heightmaps of the bare terrain, and makes them again from the blocks that
// it has when they are next read.
typedef enum {
    SC_WAS_UNLOADED = 1,
    SC_NEIGHBOURS_WERE_UNLOADED = 2,
    SC_IS_DARK = 4, // light has begun beside it, so it no longer reads as open to the sky
    SC_EVERY_ACCIDENT = 7,
} sc_accident;

// The arrays are by cell. The decorated cells' turns count from 0.
typedef struct {
    const sc_nursery *nursery;
    const sc_tract *tract;
    int32_t *turns;
    uint8_t *accidents;
    sc_decoration **made;
} sc_regrown;

// Both take `turns`, and `accidents` may be NULL. The first takes no turn yet.
sc_regrown *sc_regrown_create(const sc_nursery *nursery, int32_t *turns, const uint8_t *accidents);
sc_regrown *sc_regrow(const sc_nursery *nursery, int32_t *turns, const uint8_t *accidents);
void sc_regrown_free(sc_regrown *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_regrown, sc_regrown_free)

// A hash of what earlier turns wrote in and close to a cell. While it stays the same, the cell's
// features nearly always do too.
uint64_t sc_surroundings(const sc_regrown *run, int cell);

// Takes the cell's turn, after what the run holds for the earlier ones.
sc_decoration *sc_decorate_cell(const sc_regrown *run, int cell, sc_grower *grower);

static inline bool sc_is_stale(const sc_regrown *run, int cell) {
    return !run->made[cell] || run->made[cell]->made_from != sc_surroundings(run, cell);
}

// Takes the stale turns that wait for no other, and returns how many. `is_put_off` is NULL, or by
// cell: those that are to stay stale.
size_t sc_refresh_wave(sc_regrown *run, const bool *is_put_off);

// The near cells whose turns came before `end`, in order. Returns how many.
int sc_list_writers(const sc_regrown *run, int cell, int32_t end, int writers[SC_NEAR]);

// A hash of all that was written to a cell, in order.
uint64_t sc_outcome_hash(const sc_regrown *run, int cell);

// Who wrote a block last: one more than a `near`, or 0 for nobody.
typedef struct {
    uint16_t writer, feature;
} sc_author;

typedef struct {
    const sc_chunk *chunk;
    const sc_author *authors; // by `at`
} sc_outcome;

// A cell after every turn. If the saved chunk has come alive, its marked blocks are fitted to their
// neighbours, as happens then. A grower holds two at once, in slots 0 and 1.
sc_outcome sc_outcome_of(const sc_regrown *run, int cell, sc_grower *grower, int slot);

static inline const sc_decoration *sc_decoration_near(const sc_regrown *run, int cell, int near) {
    return run->made[sc_cell_near(run->tract, cell, near)];
}

static inline sc_pos sc_pos_in(const sc_chunk *chunk, uint32_t at) {
    return (sc_pos){chunk->pos.x * 16 + (int32_t)(at & 15), chunk->min_y + (int32_t)(at >> 8),
                    chunk->pos.z * 16 + (int32_t)(at >> 4 & 15)};
}

static inline sc_state sc_state_in(const sc_chunk *chunk, uint32_t at) {
    return sc_section_get(&chunk->sections[at >> 12], (int32_t)(at & 4095));
}

// The first place from `at` on where two chunks of one height differ, or UINT32_MAX.
uint32_t sc_next_difference(const sc_chunk *a, const sc_chunk *b, uint32_t at);

#define SC_EACH_DIFFERENCE(at, a, b)                                                               \
    for (uint32_t at = sc_next_difference(a, b, 0); at != UINT32_MAX;                              \
         at = sc_next_difference(a, b, at + 1))
