#include "goldens/saves/layers/chunk_history.h"

enum {
    // A chunk ticks its blocks only while this many rings around it are full, and its entities
    // only with one ring more.
    BLOCK_TICKING_RINGS = 1,
    ENTITY_TICKING_RINGS = 2,
    // A player is taken to need a second to open a chest, or to move a minecart.
    TICKS_FOR_A_CHANGE = 20,
    // A dungeon's chests lie this near to its origin, which may be in the next chunk.
    FEATURE_REACH = 4
};

// A world that `gen` wrote has an age of 0.
static bool has_run(const sc_save *save, const sc_chunk *saved) {
    return sc_save_age(save) > 0 || (saved && saved->last_update > 0);
}

// A chunk that the save lacks may have been full. So may one in another region, whose file can be
// older.
static bool can_have_ticked(const sc_tile *tile, sc_chunk_pos centre, int32_t rings) {
    const sc_chunk *saved = sc_tile_chunk_at(tile, centre)->saved;
    if (!has_run(tile->dimension->save, saved))
        return false;
    if (saved && saved->status == SC_STATUS_FULL && saved->inhabited_ticks > 0)
        return true;
    SC_EACH_CHUNK_AROUND (pos, centre, rings) {
        int status = sc_saved_status(tile->dimension, pos);
        bool shares_region = pos.x >> 5 == centre.x >> 5 && pos.z >> 5 == centre.z >> 5;
        if (shares_region && status != SC_NOT_SAVED && status < SC_STATUS_FULL)
            return false;
    }
    return true;
}

bool sc_blocks_can_have_ticked(const sc_tile *tile, sc_chunk_pos pos) {
    return can_have_ticked(tile, pos, BLOCK_TICKING_RINGS);
}

bool sc_entities_can_have_ticked(const sc_tile *tile, sc_chunk_pos pos) {
    return can_have_ticked(tile, pos, ENTITY_TICKING_RINGS);
}

bool sc_is_within_reach_of_ticks(const sc_tile *tile, const sc_chunk *saved) {
    SC_EACH_CHUNK_AROUND (pos, saved->pos, 1)
        if (saved->status == SC_STATUS_FULL && sc_blocks_can_have_ticked(tile, pos))
            return true;
    return false;
}

int64_t sc_changes_open_to_players(const sc_chunk *saved) {
    return saved->inhabited_ticks / TICKS_FOR_A_CHANGE;
}

bool sc_is_in_doubt(const sc_tile *tile, sc_pos pos) {
    for (int corner = 0; corner < 4; corner++) {
        sc_pos near = {pos.x + (corner & 1 ? FEATURE_REACH : -FEATURE_REACH), 0,
                       pos.z + (corner & 2 ? FEATURE_REACH : -FEATURE_REACH)};
        if (sc_tile_chunk_at(tile, sc_chunk_of(near))->has_doubtful_turn)
            return true;
    }
    return !sc_tile_chunk_at(tile, sc_chunk_of(pos))->is_comparable;
}
