// Using items on blocks, and breaking blocks, in creative and in survival mode.
//
// Unverified: no capture of the game checks placing or breaking by hand. The evidence is this
// project's tests alone.
#include "sim/blocks/interaction/hand.h"

#include "sim/blocks/fluids/buckets.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/blocks/pistons/moving_piston.h"
#include "sim/blocks/rails/rail_shape.h"

// Swaps one held bucket for `item`. The new item takes the hand if that has become empty, or else
// the first free slot. In creative mode the old bucket stays, and only a full bucket that the
// player lacks is added.
static void replace_held_with(sc_level *level, const sc_click *click, sc_item item) {
    sc_stack *hotbar = click->inventory->slots;
    sc_use_up_held(click);
    for (int slot = 0; slot < SC_HOTBAR_SLOTS && click->inventory->game_mode == SC_CREATIVE; slot++)
        if (hotbar[slot].item == item || item == SC_ITEM_BUCKET)
            return;
    sc_stack *target = sc_held_stack(click);
    for (int slot = 0; slot < SC_HOTBAR_SLOTS && target->count; slot++)
        target = &hotbar[slot];
    if (target->count)
        sc_note_unsupported(level, click->pos, "an inventory beyond the hotbar");
    else
        *target = sc_stack_of(item, 1);
}

static void use_bucket(sc_level *level, const sc_click *click, sc_item item) {
    sc_pos beside = sc_step(click->pos, click->face);
    if (item == SC_ITEM_BUCKET) {
        sc_item filled = sc_fill_bucket(level, click->pos);
        if (filled)
            replace_held_with(level, click, filled);
        return;
    }
    bool waterlogs = item == SC_ITEM_WATER_BUCKET && !click->is_sneaking &&
                     sc_has_property(sc_get_block(level, click->pos), SC_PROPERTY_WATERLOGGED);
    if ((waterlogs && sc_empty_bucket(level, click->pos, item)) ||
        sc_empty_bucket(level, beside, item))
        replace_held_with(level, click, SC_ITEM_BUCKET);
}

// Returns true if the caller should use up one of the held items. Buckets see to that themselves.
static bool use_item(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    sc_entity_type type = sc_items[item].entity;
    if (item == SC_ITEM_BUCKET || sc_is_filled_bucket(item)) {
        use_bucket(level, click, item);
        return false;
    }
    if (sc_items[item].block)
        return sc_place_held(level, click);
    if (type == SC_ENTITY_COUNT || sc_entity_types[type].kind != SC_KIND_MINECART)
        return sc_use_tool(level, click, state);
    if (!sc_is_rail(state))
        return false;
    // A minecart sits a sixteenth above the rail, and half a block higher on a slope.
    double height = sc_rail_slopes(sc_rail_shape(state)) ? 0.5625 : 0.0625;
    sc_entity_spawn(level, type,
                    sc_vec_add(sc_bottom_centre_of(click->pos), sc_vec_of(0, height, 0)));
    return true;
}

void sc_use_block(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    const sc_block_rules *rules = sc_rules_of(level, state);
    if (!(click->is_sneaking && sc_held_stack(click)->count)) {
        sc_use_result result =
            rules->use_item_on ? rules->use_item_on(level, click, state) : SC_USE_TRY_EMPTY_HAND;
        if (result == SC_USE_DONE || (result == SC_USE_TRY_EMPTY_HAND && !click->is_offhand &&
                                      rules->use && rules->use(level, click, state)))
            return;
    }
    if (sc_held_stack(click)->count && use_item(level, click, state))
        sc_use_up_held(click);
}

// Of a door, a double plant, a bed or an extended piston, only one part drops the item. When
// nothing should drop, that part is removed first, without loot, or it would break and drop later.
static void remove_dropping_half(sc_level *level, sc_pos pos, sc_state state) {
    sc_family family = sc_family_of(state);
    bool is_upper = (family == SC_FAMILY_DOOR || family == SC_FAMILY_DOUBLE_PLANT) &&
                    sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF;
    bool is_foot = family == SC_FAMILY_BED && sc_state_get(state, SC_PROPERTY_PART) == SC_BED_FOOT;
    sc_direction toward_other = sc_opposite(sc_facing(state)); // from a piston head to its base
    if (is_upper)
        toward_other = SC_DOWN;
    else if (is_foot)
        toward_other = sc_facing(state);
    sc_pos other = sc_step(pos, toward_other);
    sc_state half = sc_get_block(level, other);
    if ((is_upper || is_foot) && sc_same_block(half, state))
        sc_set_block(level, other, sc_fluid_block(sc_state_fluid[half]),
                     SC_UPDATE_NEIGHBOURS | SC_UPDATE_SUPPRESS_DROPS);
    if (family == SC_FAMILY_PISTON_HEAD && sc_family_of(half) == SC_FAMILY_PISTON &&
        sc_can_survive(level, pos, state))
        sc_destroy_block(level, other, false);
}

static bool has_contents(const sc_block_entity *entity) {
    for (int slot = 0; entity && slot < SC_MAX_SLOTS; slot++)
        if (entity->slots[slot].count)
            return true;
    return false;
}

void sc_break_block(sc_level *level, const sc_click *click) {
    sc_pos pos = click->pos;
    sc_state state = sc_get_block(level, pos);
    bool is_survival = click->inventory->game_mode != SC_CREATIVE,
         harvests = is_survival && sc_can_harvest(level, *sc_held_stack(click), state);
    if (sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID ||
        (is_survival && sc_state_info(state)->is_unbreakable))
        return;
    // Even in creative mode, a shulker box is not lost with things in it.
    SC_AUTO sc_stacks loot = {0};
    if (harvests || (sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, state) &&
                     has_contents(sc_find_block_entity(level, pos))))
        sc_list_loot(level, pos, state, (sc_breaker){.tool = sc_held_stack(click)}, &loot);
    if (!harvests)
        remove_dropping_half(level, pos, state);
    if (sc_held_stack(click)->item == SC_ITEM_SHEARS && sc_state_is(state, SC_BLOCK_TRIPWIRE))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_DISARMED, true), 0);
    if (is_survival && sc_state_test(state, SC_PROPERTY_UNSTABLE))
        sc_prime_tnt(level, pos);
    sc_remove_block(level, pos);
    sc_state below = sc_get_beside(level, pos, SC_DOWN);
    // Ice that drops nothing, as without Silk Touch, leaves water if there is a block or fluid
    // below.
    if (harvests && sc_state_is(state, SC_BLOCK_ICE) && loot.count == 0 &&
        !level->view.dimension.water_evaporates &&
        (sc_state_has(below, SC_HAS_FLUID) ||
         sc_blocks_motion(&level->view, SC_TAG_ICE_MELTS_WHEN_DESTROYED_ABOVE, below)))
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_WATER), SC_UPDATE_NEIGHBOURS);
    for (size_t i = 0; i < loot.count; i++)
        sc_pop_item(level, pos, loot.items[i]);
}
