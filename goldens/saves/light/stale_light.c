#include "goldens/saves/light/stale_light.h"

#include "goldens/saves/block_index.h"
#include "sim/light/propagation.h"

enum {
    // No feature puts more opaque blocks than this in one column above the ground. The tallest are
    // the ice spikes and the End's obsidian pillars.
    TALLEST_FEATURE = 64,
    // Fewer logs than this may be a stump or a bush, with another tree's leaves on top.
    SHORTEST_TRUNK = 4
};

// A state that the game does not have is taken to be a plain cube.
static sc_state state_at(const sc_chunk *chunk, sc_pos pos) {
    sc_state state = sc_chunk_get(chunk, pos.x, pos.y, pos.z);
    return state < SC_STATE_COUNT ? state : sc_default_state(SC_BLOCK_STONE);
}

bool sc_stops_sky(const sc_chunk *chunk, sc_pos pos) {
    sc_state state = state_at(chunk, pos);
    return sc_state_light[state].dampening ||
           sc_light_is_occluded(state_at(chunk, sc_step(pos, SC_UP)), SC_DOWN, state);
}

static bool is_opaque(sc_state state) {
    return sc_state_light[state].dampening == SC_FULL_LIGHT;
}

// Leaves on top of a trunk that stands on the ground are that tree's own, and so the chunk's own
// turn placed them. The exception is a trunk of 2 by 2, which can reach in from the north or west.
static bool is_top_of_own_tree(const sc_chunk *chunk, sc_pos pos) {
    if (sc_family_of(state_at(chunk, pos)) != SC_FAMILY_LEAVES || !(pos.x & 15) || !(pos.z & 15))
        return false;
    sc_pos below = sc_step(pos, SC_DOWN);
    sc_state trunk = state_at(chunk, below);
    if (!is_opaque(trunk) || !sc_has_property(trunk, SC_PROPERTY_AXIS))
        return false;
    while (state_at(chunk, below) == trunk)
        below.y--;
    return pos.y - below.y > SHORTEST_TRUNK && is_opaque(state_at(chunk, below));
}

// Tells whether, by the save's blocks alone, the game can have taken the sky to be open down to a
// position. Features put fluid only where there is fluid or ground already.
static bool may_have_been_open(const sc_chunk *chunk, sc_pos pos) {
    int opaque = 0;
    for (; pos.y < sc_chunk_end_y(chunk); pos.y++) {
        sc_state state = state_at(chunk, pos);
        if (state == SC_AIR)
            continue;
        opaque += is_opaque(state);
        if (opaque > TALLEST_FEATURE || pos.y == chunk->min_y ||
            sc_state_has(state, SC_HAS_FLUID) || is_top_of_own_tree(chunk, pos))
            return false;
    }
    return true;
}

// The list keeps only the lowest position of each column.
static void note_stale_column(sc_stale_columns *columns, sc_pos pos) {
    for (size_t i = 0; i < columns->count; i++) {
        sc_pos *known = &columns->items[i];
        if (known->x == pos.x && known->z == pos.z) {
            known->y = MIN(known->y, pos.y);
            return;
        }
    }
    SC_PUSH(*columns, pos);
}

static int sky_level(const sc_chunk *chunk, int32_t cell) {
    return sc_cell_light(chunk, SC_LIGHT_LAYER_SKY, cell);
}

// Extends the computed level 15 downward through a section, wherever the stored light does so.
static void open_columns(sc_light_engine *light_engine, sc_batch_chunk *chunk, int32_t section) {
    sc_chunk *computed = chunk->computed;
    for (int32_t index = SC_SECTION_BLOCKS - 1; index >= 0; index--) {
        int32_t cell = (section + 1) << 12 | index;
        if (sky_level(&chunk->stored, cell) < SC_FULL_LIGHT ||
            sky_level(computed, cell) == SC_FULL_LIGHT ||
            sky_level(computed, cell + SC_COLUMNS) < SC_FULL_LIGHT)
            continue;
        sc_pos pos = sc_pos_at_index(computed, (uint32_t)(section << 12 | index));
        if (!may_have_been_open(computed, pos))
            continue;
        sc_set_cell_light(light_engine, computed, SC_LIGHT_LAYER_SKY, cell, SC_FULL_LIGHT);
        SC_PUSH(light_engine->increases, (sc_light_node){computed, cell, SC_FULL_LIGHT});
        if (chunk->stale)
            note_stale_column(chunk->stale, pos);
    }
}

void sc_add_stale_light(sc_light_batch *batch) {
    SC_EACH_BATCH_CHUNK (chunk, batch) {
        if (!sc_has_light_to_compare(chunk, SC_LIGHT_LAYER_SKY))
            continue;
        for (int32_t section = chunk->stored.section_count - 1; section >= 0; section--)
            if (!sc_section_light_matches(chunk, SC_LIGHT_LAYER_SKY, section))
                open_columns(&batch->light_engine, chunk, section);
    }
    sc_propagate_light(&batch->light_engine, SC_LIGHT_LAYER_SKY);
}
