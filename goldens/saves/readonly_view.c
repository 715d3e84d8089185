#include "goldens/saves/readonly_view.h"

#include "sim/tick/tick.h"

static sc_state get(sc_view *view, sc_pos pos) {
    const sc_readonly_view *self = (sc_readonly_view *)view;
    uint32_t x = (uint32_t)((pos.x >> 4) - self->centre.x + 1),
             z = (uint32_t)((pos.z >> 4) - self->centre.z + 1);
    const sc_chunk *chunk = x < 3 && z < 3 ? self->chunks[x * 3 + z] : NULL;
    return chunk ? sc_known_state(sc_chunk_get(chunk, pos.x, pos.y, pos.z)) : SC_AIR;
}

static void drop_tick(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                      int32_t delay_ticks) {
}

// These chunks are not lit, so every block gets one light level. It is bright enough for crops and
// dark enough for mushrooms, so that neither breaks.
static int dim_light(sc_view *view, sc_pos pos) {
    return 10;
}

// A block for which simctl has no shape rule keeps its state, and so explains no difference.
static void leave_unshaped(sc_view *view, sc_pos pos, const char *what) {
}

void sc_readonly_view_open(sc_readonly_view *readonly, const sc_tile *tile, int cell) {
    *readonly = (sc_readonly_view){.view = {.get = get,
                                            .schedule = drop_tick,
                                            .has_tick = sc_static_view_has_tick,
                                            .strong_signal = sc_static_view_signal,
                                            .moving_support = sc_static_view_support,
                                            .brightness = dim_light,
                                            .unsupported = leave_unshaped,
                                            .random = &readonly->random,
                                            .tags = &tile->generator->world.tags,
                                            .dimension = tile->generator->type},
                                   .centre = sc_cell_pos(tile, cell),
                                   .random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 0)};
}

void sc_readonly_view_of_save(sc_readonly_view *readonly, const sc_tile *tile, int cell) {
    sc_readonly_view_open(readonly, tile, cell);
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_tile_chunk *tile_chunk = &tile->chunks[sc_cell_near(tile, cell, near)];
        readonly->chunks[near] = tile_chunk->saved ? tile_chunk->saved : tile_chunk->terrain;
        readonly->is_guessed[near] = !tile_chunk->saved;
    }
}

sc_state sc_readonly_view_update_shape(sc_readonly_view *readonly, sc_pos pos, sc_state state) {
    static const sc_direction order[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH, SC_DOWN, SC_UP};
    sc_view *view = &readonly->view;
    for (int i = 0; i < SC_DIRECTIONS; i++)
        state = sc_vanilla_rules.update_shape(
            view, (sc_shape_change){pos, state, order[i], sc_view_beside(view, pos, order[i])});
    return state;
}
