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

// These chunks are not lit. At this level both crops and mushrooms live.
static int dim_light(sc_view *view, sc_pos pos) {
    return 10;
}

// A block with no shape rule keeps its state, and so explains nothing.
static void leave_unshaped(sc_view *view, sc_pos pos, const char *what) {
}

void sc_readonly_view_open(sc_readonly_view *still, const sc_tract *tract, int cell) {
    *still = (sc_readonly_view){.view = {.get = get,
                                         .schedule = drop_tick,
                                         .has_tick = sc_resting_has_tick,
                                         .strong_signal = sc_resting_signal,
                                         .moving_support = sc_resting_support,
                                         .brightness = dim_light,
                                         .unsupported = leave_unshaped,
                                         .random = &still->random,
                                         .tags = &tract->generator->world.tags,
                                         .dimension = tract->generator->type},
                                .centre = sc_cell_pos(tract, cell),
                                .random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 0)};
}

void sc_readonly_view_of_save(sc_readonly_view *still, const sc_tract *tract, int cell) {
    sc_readonly_view_open(still, tract, cell);
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_lot *lot = &tract->lots[sc_cell_near(tract, cell, near)];
        still->chunks[near] = lot->saved ? lot->saved : lot->terrain;
        still->is_guessed[near] = !lot->saved;
    }
}

sc_state sc_still_fit(sc_readonly_view *still, sc_pos pos, sc_state state) {
    static const sc_direction order[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH, SC_DOWN, SC_UP};
    sc_view *view = &still->view;
    for (int i = 0; i < SC_DIRECTIONS; i++)
        state = sc_vanilla_rules.update_shape(
            view, (sc_shape_change){pos, state, order[i], sc_view_beside(view, pos, order[i])});
    return state;
}
