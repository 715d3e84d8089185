// A falling block lands as a block where it can, and as an item where it cannot.
//
// Unverified: the saved worlds check where sand and gravel land. The rest of this file has only
// this project's tests.
#include "sim/blocks/terrain/falling.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/level/drops.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

// How long it may fall, outside the world's height and inside it, before it becomes an item.
enum { TICKS_OUTSIDE_THE_WORLD = 100, LIFE_TICKS = 600 };
enum { PICKUP_DELAY_TICKS = 10 };

void sc_wear_falling_anvil(sc_level *level, sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    double blocks = ceil(entity->fall_distance - 1);
    if (!falling->hurts || blocks <= 0 || !sc_tagged(&level->view, SC_TAG_ANVIL, falling->block) ||
        sc_random_float(&entity->random) >= 0.05F + (float)blocks * 0.05F)
        return;
    if (sc_state_is(falling->block, SC_BLOCK_DAMAGED_ANVIL))
        falling->cancels_drop = true;
    else if (sc_state_is(falling->block, SC_BLOCK_ANVIL))
        falling->block = sc_state_as(falling->block, SC_BLOCK_CHIPPED_ANVIL);
    else
        falling->block = sc_state_as(falling->block, SC_BLOCK_DAMAGED_ANVIL);
}

static void drop_as_item(sc_level *level, sc_entity *entity) {
    const sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_stack stack = sc_stack_of(sc_state_info(falling->block)->item, 1);
    sc_entity_discard(level, entity);
    if (falling->drops && level->server->game_rules[SC_RULE_ENTITY_DROPS] && stack.count)
        sc_as_item(sc_spawn_item(level, entity->pos, stack))->pickup_delay = PICKUP_DELAY_TICKS;
}

// `is_soaked` says that it is concrete powder in water, which hardens there with no support.
static void land(sc_level *level, sc_entity *entity, sc_pos pos, bool is_soaked) {
    const sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_state state = falling->block, there = sc_get_block(level, pos);
    sc_scale_velocity(entity, 0.7, -0.5, 0.7);
    // It stays an entity until a moving block has come to rest.
    if (sc_family_of(there) == SC_FAMILY_MOVING_PISTON)
        return;
    bool is_held = is_soaked || !sc_can_fall_into(&level->view, sc_get_beside(level, pos, SC_DOWN));
    // Snow can be replaced only while it has one layer.
    bool has_room =
        sc_state_has(there, SC_IS_REPLACEABLE) && sc_state_get(there, SC_PROPERTY_LAYERS) == 0;
    if (sc_state_fluid[there].kind == SC_WATER && sc_state_fluid[there].source)
        state = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, true);
    if (falling->cancels_drop) {
        sc_entity_discard(level, entity);
        return;
    }
    bool fits = has_room && is_held && sc_can_survive(level, pos, state);
    if (!fits || !sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS)) {
        drop_as_item(level, entity);
        return;
    }
    sc_entity_discard(level, entity);
    if (sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER &&
        (is_soaked || sc_touches_water(&level->view, pos)))
        sc_set_block(level, pos, sc_hardened_concrete(state), SC_UPDATE_NEIGHBOURS);
}

// Returns where concrete powder counts as being. If it falls more than a block in a tick, that is
// the first water source that it passed, so that it cannot skip one.
static sc_pos powder_pos(sc_level *level, const sc_entity *entity) {
    sc_pos pos = sc_pos_at(entity->pos);
    for (int32_t y = sc_floor(entity->old_pos.y);
         y > pos.y && sc_vec_length_squared(entity->velocity) > 1; y--) {
        sc_fluid fluid = sc_state_fluid[sc_get_block(level, (sc_pos){pos.x, y, pos.z})];
        if (fluid.kind == SC_WATER && fluid.source)
            pos.y = y;
    }
    return pos;
}

static void tick(sc_level *level, sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    if (sc_state_has(falling->block, SC_IS_AIR)) {
        sc_entity_discard(level, entity);
        return;
    }
    falling->time++;
    sc_apply_gravity(entity);
    sc_move(level, entity, entity->velocity);
    sc_apply_block_effects(level, entity);
    bool is_powder = sc_family_of(falling->block) == SC_FAMILY_CONCRETE_POWDER;
    sc_pos pos = is_powder ? powder_pos(level, entity) : sc_pos_at(entity->pos);
    bool is_soaked = is_powder && sc_state_fluid[sc_get_block(level, pos)].kind == SC_WATER;
    bool is_outside = pos.y == level->view.dimension.min_y || !sc_level_contains_y(level, pos.y);
    if (entity->is_on_ground || is_soaked)
        land(level, entity, pos, is_soaked);
    else if (falling->time > (is_outside ? TICKS_OUTSIDE_THE_WORLD : LIFE_TICKS))
        drop_as_item(level, entity);
    sc_scale_velocity(entity, 0.98F, 0.98F, 0.98F);
}

static void start(sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    falling->block = sc_default_state(SC_BLOCK_SAND);
    falling->drops = true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_field_state(codec, "BlockState", &falling->block);
    sc_field_int(codec, "Time", SC_NBT_INT, &falling->time);
    sc_field_flag(codec, "DropItem", &falling->drops);
    sc_field_flag(codec, "CancelDrop", &falling->cancels_drop);
    sc_field_flag(codec, "HurtEntities", &falling->hurts);
    if (codec->is_reading && sc_nbt_child(codec->tag, "TileEntityData"))
        sc_note_unsupported(level, sc_pos_at(entity->pos), "a falling block's TileEntityData");
}

const sc_entity_rules sc_falling_block_entity_rules = {
    .state_bytes = sizeof(sc_falling_block_state), .start = start, .fields = fields, .tick = tick};
