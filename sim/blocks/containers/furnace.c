// Furnaces, blast furnaces and smokers, which smelt by the packs' recipes.
//
// Unverified: no capture of the game checks furnaces. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"
#include "sim/level/experience.h"
#include "sim/level/foreign.h"

// The slots.
enum { INPUT, FUEL, OUTPUT };
enum { USUAL_COOKING_TICKS = 200 };

sc_recipe_kind sc_cooking_kind(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_FURNACE))
        return SC_SMELTING;
    return sc_state_is(state, SC_BLOCK_SMOKER) ? SC_SMOKING : SC_BLASTING;
}

static const sc_recipe *recipe_of(sc_level *level, const sc_block_entity *furnace) {
    if (!furnace->slots[INPUT].count)
        return NULL;
    sc_recipe_kind kind = sc_cooking_kind(furnace->state);
    const sc_recipe *recipe = sc_recipe_for_cooking(&level->server->recipes, kind,
                                                    furnace->slots[INPUT].item, &level->error);
    if (level->server->recipes.all.count == 0)
        sc_note_unsupported(level, furnace->pos, "smelting without a pack that has recipes");
    return recipe;
}

static bool has_fuel_data(const sc_level *level) {
    return sc_view_has_change(&level->view, SC_FUEL_AND_COMPOST_ARE_DATA);
}

static int32_t cooking_ticks(const sc_block_entity *furnace, const sc_recipe *recipe) {
    float speed = furnace->furnace.speed;
    return speed > 0 ? (int32_t)fmin(ceilf((float)recipe->cooking_ticks / speed), INT32_MAX / 2)
                     : recipe->cooking_ticks;
}

static void restart_cooking(sc_level *level, sc_block_entity *furnace) {
    const sc_recipe *recipe = recipe_of(level, furnace);
    furnace->furnace.cooked = 0;
    furnace->furnace.cooking_total = recipe ? cooking_ticks(furnace, recipe) : USUAL_COOKING_TICKS;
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

// The item that is cooking keeps its share of the way at the new speed.
static void change_speed(sc_block_entity *furnace, const sc_recipe *recipe, float speed) {
    __auto_type state = &furnace->furnace;
    state->speed = speed;
    if (state->cooking_total <= 0 || state->cooked >= state->cooking_total)
        return;
    float share = (float)MAX(state->cooked, 0) / (float)state->cooking_total;
    state->cooking_total = cooking_ticks(furnace, recipe);
    state->cooked = (int32_t)ceilf(share * (float)state->cooking_total);
}

// Returns how long the fuel burns, and takes on its speed. Before the packs decided these, it
// lasted half as long in a blast furnace or a smoker, whose recipes were faster.
static int32_t light_fuel(sc_level *level, sc_block_entity *furnace, const sc_recipe *recipe) {
    sc_stack fuel = furnace->slots[FUEL];
    if (!has_fuel_data(level))
        return sc_items[fuel.item].fuel_ticks /
               (sc_state_is(furnace->state, SC_BLOCK_FURNACE) ? 1 : 2);
    if (!sc_is_fuel(&level->server->components, fuel)) {
        change_speed(furnace, recipe, 1);
        return 0;
    }
    int32_t ticks = (int32_t)sc_item_number_at(level, furnace->pos, fuel, SC_BURN_TIME);
    change_speed(furnace, recipe,
                 (float)sc_item_number_at(level, furnace->pos, fuel, SC_COOKING_SPEED));
    return ticks;
}

// Starts to burn one item of fuel, or returns false if there is none. A lava bucket leaves its
// bucket behind.
static bool refuel(sc_level *level, sc_block_entity *furnace, const sc_recipe *recipe) {
    sc_stack *fuel = &furnace->slots[FUEL];
    const sc_item_info *item = &sc_items[fuel->item];
    furnace->furnace.fuel_left = furnace->furnace.fuel_total = light_fuel(level, furnace, recipe);
    if (furnace->furnace.fuel_left <= 0)
        return false;
    *fuel = fuel->count > 1 ? sc_stack_with_count(*fuel, fuel->count - 1)
                            : sc_stack_of(item->remainder, 1);
    return true;
}

// The count of each recipe that it has cooked stays in its NBT, since only experience needs it.
static void count_use(sc_level *level, sc_block_entity *furnace, const sc_recipe *recipe) {
    if (!furnace->rest)
        furnace->rest = sc_nbt_new(&furnace->arena, SC_NBT_COMPOUND);
    sc_nbt *used = sc_nbt_get_to_edit(furnace->rest, "RecipesUsed", SC_NBT_COMPOUND);
    if (!used)
        used =
            sc_nbt_set(furnace->rest, "RecipesUsed", sc_nbt_new(&furnace->arena, SC_NBT_COMPOUND));
    sc_nbt *count = sc_nbt_get_to_edit(used, recipe->name, SC_NBT_INT);
    if (!count)
        count = sc_nbt_set(used, recipe->name, sc_nbt_new(&furnace->arena, SC_NBT_INT));
    count->integer = sc_wrap_add32((int32_t)count->integer, 1);
    sc_block_entity_revise(level, furnace);
}

// A fraction of a point is given by chance.
void sc_furnace_pop_experience(sc_level *level, sc_block_entity *furnace, sc_vec pos) {
    const sc_nbt *used = sc_nbt_get(furnace->rest, "RecipesUsed", SC_NBT_COMPOUND);
    SC_NBT_EACH (count, used) {
        const sc_recipe *recipe =
            sc_recipe_named(&level->server->recipes, count->name, &level->error);
        if (!level->server->recipes.all.count)
            sc_note_unsupported(level, furnace->pos, "smelting without a pack that has recipes");
        if (!recipe || count->type != SC_NBT_INT)
            continue;
        float earned = (float)count->integer * recipe->experience;
        int32_t points = sc_floor(earned);
        float fraction = earned - (float)points;
        if (fraction != 0 && sc_random_float(&level->random) < fraction)
            points = sc_wrap_add32(points, 1);
        sc_award_experience(level, pos, (sc_vec){0}, points);
    }
    if (used)
        sc_nbt_remove(furnace->rest, used);
    sc_block_entity_revise(level, furnace);
}

static void spill(sc_level *level, sc_block_entity *furnace) {
    sc_container_ending(level, furnace);
    sc_furnace_pop_experience(level, furnace, sc_centre_of(furnace->pos));
}

static void finish_item(sc_level *level, sc_block_entity *furnace, const sc_recipe *recipe) {
    sc_stack *slots = furnace->slots;
    restart_cooking(level, furnace);
    slots[OUTPUT] = sc_stack_with_count(recipe->result, slots[OUTPUT].count + recipe->result.count);
    // Drying a sponge fills an empty bucket in the fuel slot.
    if (slots[INPUT].item == SC_ITEM_WET_SPONGE && slots[FUEL].item == SC_ITEM_BUCKET)
        slots[FUEL] = sc_stack_of(SC_ITEM_WATER_BUCKET, 1);
    sc_stack_split(&slots[INPUT], 1);
    count_use(level, furnace, recipe);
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
        sc_touch_stack(level, entity->slots[INPUT], entity->pos);
        sc_touch_stack(level, entity->slots[FUEL], entity->pos);
        const sc_recipe *recipe = recipe_of(level, entity);
        bool cooks = can_cook(entity, recipe);
        if (cooks && state->fuel_left <= 0)
            has_changed = refuel(level, entity, recipe);
        state->cooked = cooks && state->fuel_left > 0 ? state->cooked + 1 : 0;
        bool is_done = has_fuel_data(level) ? state->cooked >= state->cooking_total
                                            : state->cooked == state->cooking_total;
        if (state->cooked > 0 && is_done) {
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
    sc_nbt_type timer = has_fuel_data(level) ? SC_NBT_INT : SC_NBT_SHORT;
    sc_container_fields(level, codec, entity);
    if (has_fuel_data(level))
        sc_field_float(codec, "speed_multiplier", &entity->furnace.speed);
    sc_field_int(codec, "lit_time_remaining", timer, &entity->furnace.fuel_left);
    sc_field_int(codec, "lit_total_time", timer, &entity->furnace.fuel_total);
    sc_field_int(codec, "cooking_time_spent", timer, &entity->furnace.cooked);
    sc_field_int(codec, "cooking_total_time", timer, &entity->furnace.cooking_total);
    if (!codec->is_reading && !sc_nbt_child(codec->tag, "RecipesUsed"))
        sc_nbt_set(codec->tag, "RecipesUsed", sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
}

static void init(sc_block_entity *entity) {
    entity->furnace.speed = 1;
}

const sc_block_rules sc_furnace_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                         .analog_output = sc_container_analog_output,
                                         .use = sc_open_screen,
                                         .block_entity_init = init,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick,
                                         .pre_remove_side_effects = spill};
