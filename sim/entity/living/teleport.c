// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/entity/living/teleport.h"

#include "sim/entity/move.h"
#include "sim/level/reads.h"

static bool is_dry(sc_level *level, sc_box box) {
    sc_block_box blocks = sc_blocks_in(sc_box_inflate(box, -SC_EPSILON));
    SC_EACH_POS (pos, blocks) {
        if (sc_state_has(sc_get_block(level, pos), SC_HAS_FLUID))
            return false;
    }
    return true;
}

bool sc_random_teleport(sc_level *level, sc_entity *entity, sc_vec to) {
    sc_pos pos = sc_pos_at(to);
    int32_t bottom = level->view.dimension.min_y;
    if (!sc_loaded_chunk(level, sc_chunk_of(pos)) || pos.y > SC_HIGHEST_Y + SC_MAX_HEIGHT)
        return false;
    for (; pos.y > bottom && !sc_state_has(sc_get_beside(level, pos, SC_DOWN), SC_BLOCKS_MOTION);
         pos.y--)
        to.y--;
    sc_box box = sc_box_move(entity->box, sc_vec_subtract(to, entity->pos));
    if (pos.y <= bottom || !sc_is_clear(level, entity, box) || !is_dry(level, box))
        return false;
    sc_entity_set_pos(level, entity, to);
    return true;
}
