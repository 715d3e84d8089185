// A falling block lands as a block where it can, and as an item where it cannot.
#include "sim/blocks/terrain/falling.h"
#include "sim/entity/kinds.h"

enum { TICKS_OUTSIDE_THE_WORLD = 100, LIFE_TICKS = 600 };

static void shatter(sc_level *level, sc_entity *entity) {
    sc_stack stack = sc_stack_of(sc_state_info(sc_as_falling_block(entity)->block)->item, 1);
    sc_entity_discard(level, entity);
    if (sc_as_falling_block(entity)->drops && level->server->game_rules[SC_RULE_ENTITY_DROPS] &&
        stack.count)
        sc_as_item(sc_spawn_item(level, entity->pos, stack))->pickup_delay = 10;
}

static void settle(sc_level *level, sc_entity *entity, sc_pos pos, bool is_soaked) {
    sc_state state = sc_as_falling_block(entity)->block, there = sc_get_block(level, pos);
    sc_scale_velocity(entity, 0.7, -0.5, 0.7);
    if (sc_family_of(there) == SC_FAMILY_MOVING_PISTON)
        return;
    bool is_held = is_soaked || !sc_can_fall_into(&level->view, sc_get_beside(level, pos, SC_DOWN));
    bool has_room =
        sc_state_has(there, SC_IS_REPLACEABLE) && sc_state_get(there, SC_PROPERTY_LAYERS) == 0;
    if (sc_state_fluid[there].kind == SC_WATER && sc_state_fluid[there].source)
        state = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, true);
    if (!sc_as_falling_block(entity)->is_spent &&
        !(has_room && is_held && sc_can_survive(level, pos, state) &&
          sc_set_block(level, pos, state, SC_TELL_NEIGHBOURS))) {
        shatter(level, entity);
        return;
    }
    sc_entity_discard(level, entity);
    if (!sc_as_falling_block(entity)->is_spent &&
        sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER &&
        (is_soaked || sc_is_wet_beside(&level->view, pos)))
        sc_set_block(level, pos, sc_set_concrete(state), SC_TELL_NEIGHBOURS);
}

// Powder that falls fast sets in the first still water that it passed.
static sc_pos wet_place(sc_level *level, const sc_entity *entity) {
    sc_pos pos = sc_pos_at(entity->pos);
    for (int32_t y = sc_floor(entity->old_pos.y); y > pos.y && sc_vec_square(entity->velocity) > 1;
         y--) {
        sc_fluid fluid = sc_state_fluid[sc_get_block(level, (sc_pos){pos.x, y, pos.z})];
        if (fluid.kind == SC_WATER && fluid.source)
            pos.y = y;
    }
    return pos;
}

static void tick(sc_level *level, sc_entity *entity) {
    if (sc_state_has(sc_as_falling_block(entity)->block, SC_IS_AIR)) {
        sc_entity_discard(level, entity);
        return;
    }
    sc_as_falling_block(entity)->time++;
    sc_apply_gravity(entity);
    sc_move(level, entity, entity->velocity);
    sc_touch_blocks(level, entity);
    bool is_powder = sc_family_of(sc_as_falling_block(entity)->block) == SC_FAMILY_CONCRETE_POWDER;
    sc_pos pos = is_powder ? wet_place(level, entity) : sc_pos_at(entity->pos);
    bool is_soaked = is_powder && sc_state_fluid[sc_get_block(level, pos)].kind == SC_WATER;
    bool is_outside = pos.y == level->view.dimension.min_y || !sc_level_holds_y(level, pos.y);
    if (entity->is_on_ground || is_soaked)
        settle(level, entity, pos, is_soaked);
    else if (sc_as_falling_block(entity)->time >
             (is_outside ? TICKS_OUTSIDE_THE_WORLD : LIFE_TICKS))
        shatter(level, entity);
    sc_scale_velocity(entity, 0.98F, 0.98F, 0.98F);
}

static void start(sc_entity *entity) {
    sc_as_falling_block(entity)->block = sc_default_state(SC_BLOCK_SAND);
    sc_as_falling_block(entity)->drops = true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_field_state(codec, "BlockState", &sc_as_falling_block(entity)->block);
    sc_field_int(codec, "Time", SC_NBT_INT, &sc_as_falling_block(entity)->time);
    sc_field_flag(codec, "DropItem", &sc_as_falling_block(entity)->drops);
    sc_field_flag(codec, "CancelDrop", &sc_as_falling_block(entity)->is_spent);
    sc_field_flag(codec, "HurtEntities", &sc_as_falling_block(entity)->hurts);
    if (codec->is_reading && sc_nbt_child(codec->tag, "TileEntityData"))
        sc_note_unsupported(level, sc_pos_at(entity->pos), "a falling block's TileEntityData");
}

const sc_entity_rules sc_falling_block_entity_rules = {
    .state_bytes = sizeof(sc_falling_block_state), .start = start, .fields = fields, .tick = tick};
