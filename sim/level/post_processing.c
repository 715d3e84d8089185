#include "sim/level/post_processing.h"

#include "sim/data/game/tick_changes.h"
#include "sim/level/writes.h"

static int by_section(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_pos *)a)->y >> 4, ((const sc_pos *)b)->y >> 4);
}

void sc_sort_marks(sc_chunk *chunk) {
    SC_SORT(chunk->post_processing, by_section);
}

void sc_post_process_block(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_has(state, SC_HAS_FLUID))
        level->rules.tick_fluid(level, pos, state);
    // Water's block tick starts the bubble column above soul sand or magma.
    if (sc_family_of(state) == SC_FAMILY_LIQUID) {
        if (sc_game_has(level->view.tags->game, SC_WATER_STARTS_BUBBLES))
            sc_rules_of(level, state)->tick(level, pos, state);
        return;
    }
    sc_state fitted = sc_update_from_neighbour_shapes(level, pos, state);
    if (fitted != state)
        sc_set_block(level, pos, fitted, SC_UPDATE_KNOWN_SHAPE);
}
