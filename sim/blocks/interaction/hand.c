#include "sim/blocks/interaction/hand.h"

#include "sim/blocks/containers/menus/menu.h"
#include "sim/blocks/interaction/small_uses.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/item/components.h"
#include "sim/item/tool.h"
#include "sim/level/cooldowns.h"
#include "sim/level/living/food.h"
#include "sim/loot/container_loot.h"
#include "sim/loot/enchantments/enchantments.h"

static bool block_takes_click(sc_level *level, const sc_click *click, sc_state state) {
    const sc_block_rules *rules = sc_rules_of(level, state);
    const sc_inventory *inventory = click->inventory;
    if (click->is_sneaking &&
        (inventory->slots[inventory->selected].count || inventory->slots[SC_OFFHAND_SLOT].count))
        return false;
    sc_use_result result =
        rules->use_item_on ? rules->use_item_on(level, click, state) : SC_USE_TRY_EMPTY_HAND;
    if (result != SC_USE_TRY_EMPTY_HAND || click->is_offhand)
        return result == SC_USE_DONE;
    return rules->use ? rules->use(level, click, state)
                      : sc_opens_menu(level, state) && sc_open_screen(level, click, state);
}

// With no player there is no line of sight, so an item such as a bucket acts on the clicked block.
bool sc_use_block(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    if (click->inventory->game_mode == SC_SPECTATOR)
        return sc_opens_menu(level, state) && sc_open_screen(level, click, state);
    if (block_takes_click(level, click, state))
        return true;
    sc_stack *held = sc_held_stack(click);
    if (!held->count || (click->player && sc_is_on_cooldown(click->player, *held)))
        return false;
    sc_item_result result = sc_use_item_on(level, click);
    if (result == SC_ITEM_PASSES && !click->player)
        result = sc_use_aimed_item(level, click, false);
    return result != SC_ITEM_PASSES;
}

bool sc_may_break(sc_level *level, const sc_click *click) {
    return click->inventory->game_mode != SC_SPECTATOR &&
           sc_may_act_on(level, click, click->pos, "can_break");
}

void sc_hit_block(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    sc_loot_situation hit = {.level = level,
                             .origin = sc_centre_of(click->pos),
                             .entity = click->player,
                             .state = &state};
    if (click->player)
        sc_run_enchantment_effects(&hit, sc_held_stack(click), click->player, "hit_block");
    if (sc_rules_of(level, state)->attack)
        sc_rules_of(level, state)->attack(level, click, state);
}

// Of a door, a double plant, a bed or an extended piston, only one part drops the item. When
// nothing should drop, that part is removed first, without loot, or it would break and drop later.
static void remove_dropping_half(sc_level *level, const sc_click *click, sc_state state) {
    sc_pos pos = click->pos;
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
    if ((is_upper || is_foot) && sc_same_block(half, state)) {
        sc_set_block(level, other, sc_fluid_block(sc_state_fluid[half]),
                     SC_UPDATE_NEIGHBOURS | SC_UPDATE_SUPPRESS_DROPS);
        sc_block_broken_event(level, other, click->player, half);
    }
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

static bool can_break(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack tool = *sc_held_stack(click);
    sc_family family = sc_family_of(state);
    if (tool.item == SC_ITEM_DEBUG_STICK) {
        sc_choose_debug_property(level, click);
        return false;
    }
    if (sc_state_has(state, SC_IS_AIR) || family == SC_FAMILY_LIQUID || !sc_may_break(level, click))
        return false;
    return sc_is_creative(click) ? sc_destroys_in_creative(&level->server->components, tool)
                                 : !sc_state_info(state)->is_unbreakable;
}

// Does what comes before the block is removed (the game's playerWillDestroy). Returns the
// state that breaks, which for a decorated pot may now be cracked.
static sc_state announce_break(sc_level *level, const sc_click *click, sc_state state,
                               bool harvests) {
    sc_pos pos = click->pos;
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (!harvests)
        remove_dropping_half(level, click, state);
    else if (sc_family_of(state) == SC_FAMILY_DOUBLE_PLANT)
        sc_drop_loot_by(level, pos, state,
                        (sc_breaker){.tool = sc_held_stack(click), .entity = click->player});
    if (sc_held_stack(click)->item == SC_ITEM_SHEARS && sc_state_is(state, SC_BLOCK_TRIPWIRE)) {
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_DISARMED, true), 0);
        sc_block_game_event(level, SC_GAME_EVENT_SHEAR, pos, click->player, SC_AIR);
    }
    // Even in creative mode, a shulker box is not lost with things in it.
    if (sc_family_of(state) == SC_FAMILY_SHULKER_BOX && entity) {
        SC_AUTO sc_stacks box = {0};
        sc_unpack_loot(level, entity, click->player);
        if (sc_is_creative(click) && has_contents(entity))
            sc_list_loot(level, pos, state, (sc_breaker){0}, &box);
        for (size_t i = 0; i < box.count; i++)
            sc_as_item(sc_spawn_item(level, sc_centre_of(pos), box.items[i]))->pickup_delay = 10;
    }
    if (sc_rules_of(level, state)->player_will_destroy)
        sc_rules_of(level, state)->player_will_destroy(level, click, state);
    if (sc_family_of(state) == SC_FAMILY_DECORATED_POT)
        state = sc_get_block(level, pos);
    if (sc_family_of(state) != SC_FAMILY_FIRE)
        sc_block_broken_event(level, pos, click->player, state);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, pos, click->player, state);
    return state;
}

// Shears wear on all but fire, and other tools only on what takes time to dig.
static void wear_tool(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack tool = *sc_held_stack(click);
    bool wears = tool.item == SC_ITEM_SHEARS ? sc_family_of(state) != SC_FAMILY_FIRE
                                             : sc_state_info(state)->hardness != 0;
    if (wears && tool.count)
        sc_wear_held(level, click, sc_damage_per_block(&level->server->components, tool));
}

// Broken ice leaves water if there is a block or a fluid below.
static void melt_ice(sc_level *level, sc_pos pos, sc_stack tool) {
    sc_state below = sc_get_beside(level, pos, SC_DOWN);
    if (!level->view.dimension.water_evaporates &&
        !sc_has_enchantment_in(level, tool, "prevents_ice_melting") &&
        (sc_state_has(below, SC_HAS_FLUID) ||
         sc_blocks_motion(&level->view, SC_TAG_ICE_MELTS_WHEN_DESTROYED_ABOVE, below)))
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_WATER), SC_UPDATE_NEIGHBOURS);
}

void sc_break_block(sc_level *level, const sc_click *click) {
    sc_pos pos = click->pos;
    sc_state state = sc_get_block(level, pos);
    sc_stack tool = *sc_held_stack(click);
    if (!can_break(level, click, state))
        return;
    bool harvests = !sc_is_creative(click) && sc_can_harvest(level, tool, state);
    sc_breaker by = {&tool, 0, click->player, sc_find_block_entity(level, pos)};
    state = announce_break(level, click, state, harvests);
    bool is_removed = sc_remove_block(level, pos);
    wear_tool(level, click, state);
    if (!is_removed || !harvests)
        return;
    if (click->player)
        sc_exhaust(click->player, 0.005F);
    if (sc_family_of(state) != SC_FAMILY_DOUBLE_PLANT)
        sc_drop_loot_by(level, pos, state, by);
    if (sc_state_is(state, SC_BLOCK_ICE) || sc_state_is(state, SC_BLOCK_FROSTED_ICE))
        melt_ice(level, pos, tool);
    if (sc_rules_of(level, state)->player_destroy)
        sc_rules_of(level, state)->player_destroy(level, click, state, tool, by.block_entity);
}

// A strike may move the block, as it does a dragon egg.
void sc_break_at_once(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    if (!sc_is_creative(click) && sc_may_break(level, click))
        sc_hit_block(level, click);
    if (sc_same_block(sc_get_block(level, click->pos), state))
        sc_break_block(level, click);
}
