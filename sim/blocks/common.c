// The helpers that sim/blocks/families.h declares for use by many families.
#include "sim/blocks/families.h"

#define FAMILY_ROW(NAME, name) [SC_FAMILY_##NAME] = &sc_##name##_rules,

sc_state sc_state_after_shape_update(sc_view *view, sc_shape_change change) {
    static const sc_block_rules *const families[] = {SC_EACH_FAMILY(FAMILY_ROW)};
    const sc_block_rules *rules = families[sc_family_of(change.state)];
    // Water and lava themselves decide in their own hook whether to flow. Tall seagrass has the
    // shape rule of a tall flower, which knows nothing of water.
    if (sc_state_has(change.state, SC_HAS_FLUID) && rules != &sc_liquid_rules &&
        !sc_state_is(change.state, SC_BLOCK_TALL_SEAGRASS))
        sc_schedule_fluid_tick(view, change.pos, sc_state_fluid[change.state]);
    return rules->update_shape ? rules->update_shape(view, change) : change.state;
}

bool sc_has_center_support(sc_view *view, sc_pos pos, sc_direction side) {
    sc_state support = sc_support_beside(view, pos, side);
    if (side == SC_DOWN)
        return sc_has_support_type(support, SC_SUPPORT_CENTER_UP);
    return sc_has_support_type(support, SC_SUPPORT_CENTER_DOWN) &&
           !sc_tagged(view, SC_TAG_UNSTABLE_BOTTOM_CENTER, support);
}

void sc_pop_off(sc_level *level, sc_pos pos, sc_state state) {
    sc_drop_loot(level, pos, state);
    sc_remove_block(level, pos);
}

static double collision_top(sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    double top = 0;
    for (int i = 0; i < shape.box_count; i++)
        top = MAX(top, sc_boxes[shape.first_box + i].max[SC_Y]);
    return top;
}

void sc_push_entities_up(sc_level *level, sc_pos pos, sc_state old, sc_state taller) {
    double from = collision_top(old), to = collision_top(taller);
    if (from >= to)
        return;
    SC_EACH_ENTITY (entity, level, sc_column_box(pos, 16, 16 * from, 16 * to)) {
        sc_entity_set_pos(level, entity, sc_vec_of(entity->pos.x, pos.y + to, entity->pos.z));
    }
}

void sc_break_if_unsupported(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_can_survive(level, pos, state))
        sc_destroy_block(level, pos, true);
}

void sc_place_upper_half(sc_level *level, sc_pos pos, sc_state state) {
    bool is_waterlogged = sc_state_fluid[sc_get_beside(level, pos, SC_UP)].kind == SC_WATER;
    state = sc_state_with_flag(sc_state_with(state, SC_PROPERTY_HALF, SC_UPPER_HALF),
                               SC_PROPERTY_WATERLOGGED, is_waterlogged);
    // A pitcher crop is planted one block tall, and grows its upper half later.
    if (!sc_state_is(state, SC_BLOCK_PITCHER_CROP))
        sc_set_block(level, sc_above(pos), state, SC_UPDATE_NEIGHBOURS);
}

void sc_make_stuck_in_block(sc_entity *entity, double horizontal, double vertical) {
    if (entity->type == SC_ENTITY_WITHER || sc_is_flying(entity))
        return;
    entity->fall_distance = 0;
    entity->collision.stickiness = sc_vec_of(horizontal, vertical, horizontal);
}
