// Furnaces, blast furnaces and smokers, which smelt by the packs' recipes.
//
// Unverified: no capture of the game checks furnaces. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"

// The slots.
enum { INPUT, FUEL, OUTPUT };
enum { USUAL_COOKING_TICKS = 200 };

static sc_recipe_kind recipe_kind_of(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_FURNACE))
        return SC_SMELTING;
    return sc_state_is(state, SC_BLOCK_SMOKER) ? SC_SMOKING : SC_BLASTING;
}

static const sc_recipe *recipe_of(sc_level *level, const sc_block_entity *furnace) {
    if (!furnace->slots[INPUT].count)
        return NULL;
    sc_recipe_kind kind = recipe_kind_of(furnace->state);
    const sc_recipe *recipe = sc_recipe_for_cooking(&level->server->recipes, kind,
                                                    furnace->slots[INPUT].item, &level->error);
    if (level->server->recipes.all.count == 0)
        sc_note_unsupported(level, furnace->pos, "smelting without a pack that has recipes");
    return recipe;
}

static void restart_cooking(sc_level *level, sc_block_entity *furnace) {
    const sc_recipe *recipe = recipe_of(level, furnace);
    furnace->furnace.cooked = 0;
    furnace->furnace.cooking_total = recipe ? recipe->cooking_ticks : USUAL_COOKING_TICKS;
}

void sc_furnace_put(sc_level *level, sc_block_entity *furnace, int slot, sc_stack stack) {
    bool is_more_of_the_same =
        stack.count && sc_same_item_and_components(stack, furnace->slots[slot]);
    furnace->slots[slot] = stack;
    if (slot == INPUT && !is_more_of_the_same) {
        restart_cooking(level, furnace);
        sc_block_entity_changed(level, furnace);
    }
}

static bool can_cook(const sc_block_entity *furnace, const sc_recipe *recipe) {
    sc_stack done = furnace->slots[OUTPUT];
    return recipe &&
           (!done.count || (sc_same_item_and_components(done, recipe->result) &&
                            done.count + recipe->result.count <= sc_max_stack_size(done)));
}

// Starts to burn one item of fuel, or returns false if there is none. Fuel lasts half as long in a
// blast furnace or a smoker. A lava bucket leaves its bucket behind.
static bool refuel(sc_block_entity *furnace) {
    sc_stack *fuel = &furnace->slots[FUEL];
    const sc_item_info *item = &sc_items[fuel->item];
    furnace->furnace.fuel_left = furnace->furnace.fuel_total =
        item->fuel_ticks / (sc_state_is(furnace->state, SC_BLOCK_FURNACE) ? 1 : 2);
    if (furnace->furnace.fuel_left <= 0)
        return false;
    *fuel = fuel->count > 1 ? sc_stack_with_count(*fuel, fuel->count - 1)
                            : sc_stack_of(item->remainder, 1);
    return true;
}

static void finish_item(sc_level *level, sc_block_entity *furnace, const sc_recipe *recipe) {
    sc_stack *slots = furnace->slots;
    restart_cooking(level, furnace);
    slots[OUTPUT] = sc_stack_with_count(recipe->result, slots[OUTPUT].count + recipe->result.count);
    // Drying a sponge fills an empty bucket in the fuel slot.
    if (slots[INPUT].item == SC_ITEM_WET_SPONGE && slots[FUEL].item == SC_ITEM_BUCKET)
        slots[FUEL] = sc_stack_of(SC_ITEM_WATER_BUCKET, 1);
    sc_stack_split(&slots[INPUT], 1);
}

// Fuel that is alight burns down whether or not anything cooks, but new fuel is lit only for an
// item that can cook. With no fuel or no input, an unlit furnace loses its progress at two ticks
// for each tick.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    __auto_type state = &entity->furnace;
    bool was_lit = state->fuel_left > 0, has_changed = false;
    if (was_lit || state->cooked > 0)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    if (was_lit)
        state->fuel_left--;
    if (state->fuel_left > 0 || (entity->slots[FUEL].count && entity->slots[INPUT].count)) {
        const sc_recipe *recipe = recipe_of(level, entity);
        bool cooks = can_cook(entity, recipe);
        if (cooks && state->fuel_left <= 0)
            has_changed = refuel(entity);
        state->cooked = cooks && state->fuel_left > 0 ? state->cooked + 1 : 0;
        if (state->cooked > 0 && state->cooked == state->cooking_total) {
            finish_item(level, entity, recipe);
            has_changed = true;
        }
    } else if (state->cooked > 0) {
        state->cooked = MAX(MIN(state->cooked - 2, state->cooking_total), 0);
    }
    if (was_lit != (state->fuel_left > 0)) {
        sc_set_block(level, entity->pos,
                     sc_state_with_flag(entity->state, SC_PROPERTY_LIT, !was_lit),
                     SC_UPDATE_NEIGHBOURS);
        has_changed = true;
    }
    if (has_changed)
        sc_block_entity_changed(level, entity);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    sc_field_int(codec, "lit_time_remaining", SC_NBT_SHORT, &entity->furnace.fuel_left);
    sc_field_int(codec, "lit_total_time", SC_NBT_SHORT, &entity->furnace.fuel_total);
    sc_field_int(codec, "cooking_time_spent", SC_NBT_SHORT, &entity->furnace.cooked);
    sc_field_int(codec, "cooking_total_time", SC_NBT_SHORT, &entity->furnace.cooking_total);
}

const sc_block_rules sc_furnace_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                         .analog_output = sc_container_analog_output,
                                         .use = sc_open_screen,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick,
                                         .pre_remove_side_effects = sc_container_ending};
