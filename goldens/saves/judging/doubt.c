#include "goldens/saves/judging/doubt.h"

#include "goldens/saves/block_index.h"
#include "goldens/saves/differences.h"
#include "sim/world/heightmap.h"

// Returns the chunk of a position, or NULL unless the save shows what was written to it. Turns that
// write to a chunk which is two away are not followed, so that counts as not shown.
static const sc_tile_chunk *shown_chunk(const sc_reading_run *reader, sc_pos pos) {
    if (!sc_worldgen_can_write(reader->level, pos))
        return NULL;
    const sc_tile_chunk *chunk = sc_tile_chunk_at(reader->basis->run->tile, sc_chunk_of(pos));
    return sc_shows_order(chunk) ? chunk : NULL;
}

// Returns the cell of one of the nine turns that can write to a position.
static int writer_near(const sc_reading_run *reader, sc_pos pos, int near) {
    const sc_tile *tile = reader->basis->run->tile;
    return sc_cell_near(tile, sc_cell_index(tile, sc_chunk_of(pos)), near);
}

// Tells whether another chunk's turn may have come before the reader's.
static bool may_be_earlier(const sc_reading_run *reader, int other) {
    return other != reader->cell &&
           !sc_surely_precedes(reader->basis->evidence, reader->basis->run, reader->cell, other);
}

static bool has_lost_run_at(const sc_audit *audit, sc_pos pos) {
    for (size_t i = 0; i < audit->lost.count; i++)
        if (sc_block_box_contains(audit->lost.items[i].box, pos))
            return true;
    return false;
}

// Tells whether another turn writes to a block in some order, and it is not sure what the reader
// saw of that. It is sure if the save shows which came first, and that the other went as simulated.
static bool has_unsure_writer(const sc_reading_run *reader, sc_pos pos, uint32_t at,
                              bool can_matter) {
    const sc_audit_basis *basis = reader->basis;
    SC_EACH_BIT (near, sc_writers_of(basis->evidence, writer_near(reader, pos, SC_NEAR_SELF), at)) {
        int other = writer_near(reader, pos, (int)near);
        if (!may_be_earlier(reader, other))
            continue;
        if (can_matter && !sc_surely_precedes(basis->evidence, basis->run, other, reader->cell))
            return true;
        if (has_lost_run_at(&basis->audits[other], pos))
            return true;
    }
    return false;
}

// Returns what is known of the runs in a near turn that may have come before the reader's run.
static const sc_audit *earlier_audit(const sc_reading_run *reader, sc_pos pos, int near) {
    static const sc_audit none = {0};
    int other = writer_near(reader, pos, near);
    if (other == reader->cell)
        return reader->so_far;
    return may_be_earlier(reader, other) ? &reader->basis->audits[other] : &none;
}

// Tells whether a doubtful run before the reader's, of its own turn or of another, could have
// written such a block there. `only_lost` asks only of the runs that are lost.
static bool could_be_earlier(const sc_reading_run *reader, sc_pos pos, sc_state state,
                             bool only_lost) {
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_audit *audit = earlier_audit(reader, pos, near);
        const sc_doubtful_boxes *boxes = only_lost ? &audit->lost : &audit->boxes;
        for (size_t i = 0; i < boxes->count; i++)
            if (sc_box_could_hold(&boxes->items[i], pos, state))
                return true;
    }
    return false;
}

static bool is_rock_or_ore(const sc_reading_run *reader, sc_state state) {
    return sc_is_base_stone(reader->basis->run->tile, state) ||
           sc_is_of_a_feature(&reader->basis->evidence->footprints, state, true);
}

bool sc_block_is_in_doubt(const sc_reading_run *reader, sc_pos pos, sc_state state) {
    const sc_tile_chunk *chunk = shown_chunk(reader, pos);
    if (!chunk)
        return true;
    uint32_t at = sc_index_of_pos(chunk->saved, pos);
    sc_state bare = sc_state_at_index(chunk->terrain, at),
             saved = sc_state_at_index(chunk->saved, at);
    // Post-processing removes a mushroom that is in the light, so the save need not show one.
    if (sc_pos_set_contains(&reader->basis->light_reads, pos))
        return true;
    sc_state last = sc_state_at_index(chunk->generated, at);
    // The save shows that nothing was ever written there.
    if (state == bare && saved == bare && last == bare)
        return false;
    // The veins of other chunks cross nearly every run under ground, and few runs notice. Those
    // that do vary with the order.
    if (has_unsure_writer(reader, pos, at, reader->varies || !is_rock_or_ore(reader, state)))
        return true;
    // The save may have its block from a lost run or from a later one, and does not show which.
    if (saved == last || !sc_is_of_decoration(sc_find_difference(chunk, at)))
        return !sc_pos_set_contains(&reader->written, pos) &&
               could_be_earlier(reader, pos, state == bare ? last : state, true);
    // Nor does a run that never varies notice one base stone in place of another.
    if (!reader->varies && sc_is_base_stone(reader->basis->run->tile, state) &&
        sc_is_base_stone(reader->basis->run->tile, saved))
        return false;
    // Either the run has read another run's write that the game may not have made, or the save has
    // a write that the run has not read. A write that is wrong is no doubt: it would excuse itself.
    if (state != bare && sc_find_difference(chunk, at)->answer == SC_UNDECIDED)
        return !sc_pos_set_contains(&reader->written, pos);
    return saved != bare && !sc_pos_set_contains(&reader->written, pos) &&
           could_be_earlier(reader, pos, saved, false);
}

// Returns the y above which neither side has a block in a column.
static int32_t top_of(const sc_tile_chunk *chunk, int32_t column) {
    const int16_t *saved = chunk->saved->heightmaps[SC_WORLD_SURFACE];
    int32_t generated = chunk->generated->heightmaps[SC_WORLD_SURFACE][column];
    return saved ? MAX(saved[column], generated) : sc_chunk_end_y(chunk->saved);
}

// A height is in doubt if its top block is, or a block above that would count.
static bool top_is_in_doubt(const sc_reading_run *reader, const sc_tile_chunk *chunk,
                            sc_heightmap_kind kind, sc_pos first_free) {
    const sc_chunk *now = sc_worldgen_chunk(reader->level, first_free.x, first_free.z);
    int32_t top = top_of(chunk, sc_column_index(first_free.x, first_free.z));
    sc_pos pos = {first_free.x, MAX(first_free.y - 1, now->min_y), first_free.z};
    for (; pos.y < MIN(top, sc_chunk_end_y(now)); pos.y++) {
        sc_state state = sc_chunk_get(now, pos.x, pos.y, pos.z),
                 saved = sc_known_state(sc_chunk_get(chunk->saved, pos.x, pos.y, pos.z));
        bool could_count = pos.y < first_free.y || sc_heightmap_counts(now, kind, saved);
        if (could_count && sc_block_is_in_doubt(reader, pos, state))
            return true;
    }
    return false;
}

// The two _WG heightmaps are those of the bare terrain, unless the chunk was unloaded. Then they
// are what their live counterparts were at some moment: see sc_timing_accident.
bool sc_height_is_in_doubt(const sc_reading_run *reader, sc_heightmap_kind kind,
                           sc_pos first_free) {
    bool is_live = kind != SC_WORLD_SURFACE_WG && kind != SC_OCEAN_FLOOR_WG;
    if (!is_live && !reader->basis->run->tile->may_have_unloaded)
        return !sc_worldgen_can_write(reader->level, first_free);
    const sc_tile_chunk *chunk = shown_chunk(reader, first_free);
    if (!chunk)
        return true;
    if (is_live)
        return top_is_in_doubt(reader, chunk, kind, first_free);
    sc_heightmap_kind live = kind == SC_OCEAN_FLOOR_WG ? SC_OCEAN_FLOOR : SC_WORLD_SURFACE;
    int32_t column = sc_column_index(first_free.x, first_free.z),
            now = sc_worldgen_chunk(reader->level, first_free.x, first_free.z)
                      ->heightmaps[live][column];
    bool has_moved = now != first_free.y || now != chunk->terrain->heightmaps[kind][column];
    return has_moved ||
           top_is_in_doubt(reader, chunk, live, (sc_pos){first_free.x, now, first_free.z});
}

// Whatever the accidents, the height is that of the bare terrain or of some moment since. In a
// chunk that the save does not show, the trees are not known, but none is taller than this.
bool sc_ground_is_in_doubt(const sc_reading_run *reader, sc_pos pos) {
    enum { TALLEST_TREE = 40 };
    const sc_tile_chunk *chunk = sc_tile_chunk_at(reader->basis->run->tile, sc_chunk_of(pos));
    if (!sc_worldgen_can_write(reader->level, pos))
        return true;
    if (!reader->basis->run->tile->may_have_unloaded)
        return false;
    int32_t column = sc_column_index(pos.x, pos.z),
            bare = chunk->terrain->heightmaps[SC_OCEAN_FLOOR_WG][column],
            now =
                sc_worldgen_chunk(reader->level, pos.x, pos.z)->heightmaps[SC_OCEAN_FLOOR][column],
            last = chunk->generated->heightmaps[SC_OCEAN_FLOOR][column],
            saved = bare + TALLEST_TREE;
    if (sc_shows_order(chunk) && chunk->saved->heightmaps[SC_OCEAN_FLOOR])
        saved = chunk->saved->heightmaps[SC_OCEAN_FLOOR][column];
    int32_t low = MIN(bare, now), high = MAX(bare, now);
    low = MIN(low, MIN(last, saved));
    high = MAX(high, MAX(last, saved));
    return pos.y > low && pos.y <= high;
}

bool sc_biome_depends_on_height(const sc_reading_run *reader, sc_pos first_free) {
    const sc_tile_chunk *chunk = shown_chunk(reader, first_free);
    if (!chunk)
        return true;
    int32_t column = sc_column_index(first_free.x, first_free.z),
            bare = chunk->terrain->heightmaps[SC_OCEAN_FLOOR_WG][column],
            top = top_of(chunk, column);
    sc_biome_id biome = sc_worldgen_biome(reader->level, first_free);
    for (int32_t y = MIN(bare, first_free.y); y <= top; y++)
        if (sc_worldgen_biome(reader->level, (sc_pos){first_free.x, y, first_free.z}) != biome)
            return true;
    return false;
}
