// The ticks of a moving piston, and how it turns back into the block that it holds.
#include "sim/blocks/pistons/moving_piston.h"

#define PROGRESS_PER_TICK 0.5F

void sc_finish_move(sc_level *level, sc_block_entity *entity) {
    sc_pos pos = entity->pos;
    if (entity->moving.old_progress >= 1)
        return;
    entity->moving.progress = entity->moving.old_progress = 1;
    sc_block_entity_remove(level, pos);
    if (sc_family_of(sc_get_block(level, pos)) != SC_FAMILY_MOVING_PISTON)
        return;
    sc_state state = entity->moving.is_piston_part
                         ? SC_AIR
                         : sc_update_from_neighbour_shapes(level, pos, entity->moving.block);
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_update_block(level, pos, sc_state_block[state]);
}

// The block fits itself to its new neighbours, and loses any water. One that cannot survive there
// is placed and then broken, so that it drops.
static void place_arrived_block(sc_level *level, sc_pos pos, sc_state carried) {
    sc_state state = sc_update_from_neighbour_shapes(level, pos, carried);
    if (sc_state_has(state, SC_IS_AIR)) {
        sc_set_block(level, pos, carried,
                     SC_UPDATE_KNOWN_SHAPE | SC_UPDATE_MOVE_BY_PISTON | SC_UPDATE_KEEP_CONTENTS);
        if (state != carried)
            sc_destroy_block(level, pos, true);
        return;
    }
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false),
                 SC_UPDATE_NEIGHBOURS | SC_UPDATE_MOVE_BY_PISTON);
    sc_update_block(level, pos, sc_state_block[state]);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    sc_moving_block *moving = &entity->moving;
    entity->ticked_at = level->game_time;
    moving->old_progress = moving->progress;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (moving->progress >= 1) {
        sc_block_entity_remove(level, entity->pos);
        place_arrived_block(level, entity->pos, moving->block);
        return;
    }
    // The advance is the new progress less the old, rounded as floats, as the game has it.
    if (level->entities->all.count > 0)
        sc_moving_block_push_entities(level, entity,
                                      moving->progress + PROGRESS_PER_TICK - moving->progress);
    moving->progress = fminf(moving->progress + PROGRESS_PER_TICK, 1);
}

// The game saves the progress of the tick before, so a move that is loaded repeats a tick.
static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_moving_block *moving = &entity->moving;
    int32_t facing = (int32_t)moving->facing;
    sc_field_state(codec, "blockState", &moving->block);
    sc_field_int(codec, "facing", SC_NBT_INT, &facing);
    sc_field_float(codec, "progress", &moving->old_progress);
    sc_field_flag(codec, "extending", &moving->is_extending);
    sc_field_flag(codec, "source", &moving->is_piston_part);
    if (codec->is_reading) {
        moving->facing = (sc_direction)sc_floor_mod(facing, SC_DIRECTIONS);
        moving->progress = moving->old_progress = CLAMP(moving->old_progress, 0, 1);
    }
    if (codec->is_snapshot) {
        sc_field_float(codec, "simctl:progress", &moving->progress);
        sc_field_long(codec, "simctl:ticked_at", &entity->ticked_at);
    }
}

// A click removes a moving piston that has no block entity.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_moving_piston_at(level, click->pos))
        return false;
    return sc_remove_block(level, click->pos);
}

const sc_block_rules sc_moving_piston_rules = {.use = use,
                                               .block_entity_fields = fields,
                                               .block_entity_tick = block_entity_tick,
                                               .pre_remove_side_effects = sc_finish_move};
