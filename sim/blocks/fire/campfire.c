// A campfire cooks up to four items, burns whoever stands in it, and is a signal fire over a hay
// bale. Water puts it out in fluids/buckets.c.
//
// Unverified: no capture of the game checks cooking. The evidence is this project's tests alone.
#include "sim/blocks/interaction/tools.h"
#include "sim/item/components.h"
#include "sim/level/foreign.h"

enum { SLOTS = 4 };

// The ticks for which each item has cooked, and the ticks that it needs.
typedef struct {
    int32_t cooked[SLOTS], total[SLOTS];
} cooking;
SC_OWN_STATE(cooking, cooking_of)

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_DOWN
               ? sc_state_with_flag(change.state, SC_PROPERTY_SIGNAL_FIRE,
                                    sc_state_is(change.neighbour, SC_BLOCK_HAY_BLOCK))
               : change.state;
}

// A short array leaves the later times as they were, and an absent one clears them all.
static void field_times(const sc_codec *codec, const char *name, int32_t *times) {
    if (!codec->is_reading) {
        int64_t wide[SLOTS] = {times[0], times[1], times[2], times[3]};
        sc_nbt_set(codec->tag, name, sc_nbt_new_array(codec->arena, SC_NBT_INT_ARRAY, wide, SLOTS));
        return;
    }
    const sc_nbt *array = sc_field_take(codec, name);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        if (!array || array->type != SC_NBT_INT_ARRAY)
            times[slot] = 0;
        else if (slot < array->count)
            times[slot] = (int32_t)sc_nbt_element(array, slot);
    }
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_slots(codec, "Items", entity->slots, SLOTS);
    field_times(codec, "CookingTimes", cooking_of(entity)->cooked);
    field_times(codec, "CookingTotalTimes", cooking_of(entity)->total);
}

static const sc_recipe *recipe_for(sc_level *level, sc_pos pos, sc_stack stack) {
    sc_server *server = level->server;
    const sc_recipe *recipe =
        sc_recipe_for_cooking(&server->recipes, SC_CAMPFIRE_COOKING, stack.item, &level->error);
    if (server->recipes.all.count == 0 &&
        (stack.item == SC_ITEM_KELP || sc_component(&server->components, stack, "food")))
        sc_note_unsupported(level, pos, "cooking without a pack that has recipes");
    return recipe;
}

// An item that has no recipe drops as it is.
static void finish(sc_level *level, sc_block_entity *entity, sc_stack *slot) {
    sc_touch_stack(level, *slot, entity->pos);
    const sc_recipe *recipe = recipe_for(level, entity->pos, *slot);
    if (recipe)
        *slot = recipe->result;
    sc_drop_contents(level, sc_corner_of(entity->pos), slot, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, entity->pos, NULL, entity->state);
}

// While it is out, each item loses its progress at two ticks for each tick.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    cooking *self = cooking_of(entity);
    bool is_lit = sc_state_test(entity->state, SC_PROPERTY_LIT), has_changed = false;
    for (int slot = 0; slot < SLOTS; slot++) {
        int32_t *cooked = &self->cooked[slot];
        if (is_lit ? !entity->slots[slot].count : *cooked <= 0)
            continue;
        has_changed = true;
        *cooked = is_lit ? sc_wrap_add32(*cooked, 1) : MIN(MAX(*cooked - 2, 0), self->total[slot]);
        if (is_lit && *cooked >= self->total[slot])
            finish(level, entity, &entity->slots[slot]);
    }
    if (has_changed)
        sc_block_entity_changed(level, entity);
}

static void drop_items(sc_level *level, sc_block_entity *entity) {
    sc_drop_contents(level, sc_corner_of(entity->pos), entity->slots, SLOTS);
}

static void place_food(sc_level *level, const sc_click *click, const sc_recipe *recipe) {
    sc_block_entity *entity = sc_block_entity_at(level, click->pos);
    for (int slot = 0; slot < SLOTS; slot++) {
        if (entity->slots[slot].count)
            continue;
        cooking_of(entity)->cooked[slot] = 0;
        cooking_of(entity)->total[slot] = recipe->cooking_ticks;
        entity->slots[slot] = sc_take_one_held(click);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player,
                            entity->state);
        sc_block_entity_changed(level, entity);
        return;
    }
}

// Where tools have block transformers, a tag says which items put it out.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack held = *sc_held_stack(click);
    const sc_recipe *recipe = held.count ? recipe_for(level, click->pos, held) : NULL;
    if (recipe) {
        place_food(level, click, recipe);
        return SC_USE_DONE;
    }
    bool douses =
        sc_view_has_change(&level->view, SC_BLOCK_TRANSFORMERS) &&
        sc_item_has_tag(level->server->packs, held.item, "douses_campfires", &level->error);
    return douses && sc_douse_campfire(level, click, state) ? SC_USE_DONE : SC_USE_TRY_EMPTY_HAND;
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (entity->living && sc_state_test(state, SC_PROPERTY_LIT))
        sc_entity_hurt(level, entity, sc_state_is(state, SC_BLOCK_SOUL_CAMPFIRE) ? 2 : 1,
                       sc_damage_of("campfire"));
}

static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (sc_is_on_fire(projectile) && sc_projectile_may_interact(level, projectile) &&
        !sc_state_has(state, SC_HAS_FLUID))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                     SC_UPDATE_NEIGHBOURS);
}

const sc_block_rules sc_campfire_rules = {.update_shape = update_shape,
                                          .use_item_on = use_item_on,
                                          .entity_inside = entity_inside,
                                          .on_projectile_hit = on_projectile_hit,
                                          .block_entity_fields = fields,
                                          .block_entity_tick = block_entity_tick,
                                          .pre_remove_side_effects = drop_items};
