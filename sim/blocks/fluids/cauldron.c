// Cauldrons, which are empty or hold lava, or one to three layers of water or powder snow. Drips
// from a stalactite are in growth/speleothem_growth.c.
#include "sim/blocks/growth/growth.h"
#include "sim/item/components.h"
#include "sim/level/inside_effects.h"
#include "sim/level/living/potions.h"

enum { FULL = 3 };

// What a bucket can pour into a cauldron, or fill itself with.
static const struct {
    sc_block cauldron;
    sc_item bucket;
    const char *pouring, *filling;
} contents[] = {
    {SC_BLOCK_WATER_CAULDRON, SC_ITEM_WATER_BUCKET, "item.bucket.empty", "item.bucket.fill"},
    {SC_BLOCK_LAVA_CAULDRON, SC_ITEM_LAVA_BUCKET, "item.bucket.empty_lava",
     "item.bucket.fill_lava"},
    {SC_BLOCK_POWDER_SNOW_CAULDRON, SC_ITEM_POWDER_SNOW_BUCKET, "item.bucket.empty_powder_snow",
     "item.bucket.fill_powder_snow"},
};

static bool is_layered(sc_state state) {
    return sc_has_property(state, SC_PROPERTY_LEVEL);
}

static int layers_of(sc_state state) {
    if (is_layered(state))
        return sc_state_get(state, SC_PROPERTY_LEVEL) + 1;
    return sc_state_is(state, SC_BLOCK_LAVA_CAULDRON) ? FULL : 0;
}

static sc_state holding(sc_block cauldron, int layers) {
    return layers ? sc_state_with(sc_default_state(cauldron), SC_PROPERTY_LEVEL, layers - 1)
                  : sc_default_state(SC_BLOCK_CAULDRON);
}

// Powder snow melts when this happens to it.
static void lose_a_layer(sc_level *level, sc_pos pos, sc_state state) {
    sc_state lower = holding(SC_BLOCK_WATER_CAULDRON, layers_of(state) - 1);
    sc_set_block(level, pos, lower, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, lower);
}

static void pour(sc_level *level, const sc_click *click, sc_item left, sc_state made,
                 const char *sound) {
    sc_exchange_held(level, click, sc_stack_of(left, 1));
    sc_set_block(level, click->pos, made, SC_UPDATE_NEIGHBOURS);
    sc_block_sound(level, click->pos, NULL, sound, 1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_FLUID_PLACE, click->pos, NULL, SC_AIR);
}

// A full bucket replaces whatever is there. Under water, only a bucket of water does.
static bool use_bucket(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        if (item == contents[i].bucket) {
            if (item == SC_ITEM_WATER_BUCKET ||
                sc_state_fluid[sc_get_beside(level, click->pos, SC_UP)].kind != SC_WATER)
                pour(level, click, SC_ITEM_BUCKET, holding(contents[i].cauldron, FULL),
                     contents[i].pouring);
            return true;
        }
        if (item == SC_ITEM_BUCKET && sc_state_is(state, contents[i].cauldron) &&
            layers_of(state) == FULL) {
            sc_exchange_held(level, click, sc_stack_of(contents[i].bucket, 1));
            sc_set_block(level, click->pos, sc_default_state(SC_BLOCK_CAULDRON),
                         SC_UPDATE_NEIGHBOURS);
            sc_block_sound(level, click->pos, NULL, contents[i].filling, 1, 1);
            sc_block_game_event(level, SC_GAME_EVENT_FLUID_PICKUP, click->pos, NULL, SC_AIR);
            return true;
        }
    }
    return false;
}

static bool use_bottle(sc_level *level, const sc_click *click, sc_state state) {
    sc_component_pool *pool = &level->server->components;
    sc_stack held = *sc_held_stack(click);
    bool has_water = sc_state_is(state, SC_BLOCK_WATER_CAULDRON);
    if (held.item == SC_ITEM_GLASS_BOTTLE && has_water) {
        sc_exchange_held(level, click, sc_potion_stack(pool, SC_ITEM_POTION, "water"));
        lose_a_layer(level, click->pos, state);
        sc_block_sound(level, click->pos, NULL, "item.bottle.fill", 1, 1);
        sc_block_game_event(level, SC_GAME_EVENT_FLUID_PICKUP, click->pos, NULL, SC_AIR);
        return true;
    }
    if (held.item != SC_ITEM_POTION || layers_of(state) == FULL ||
        (layers_of(state) > 0 && !has_water) ||
        g_strcmp0(sc_potion_name(sc_component(pool, held, "potion_contents")), "water") != 0)
        return false;
    pour(level, click, SC_ITEM_GLASS_BOTTLE, holding(SC_BLOCK_WATER_CAULDRON, layers_of(state) + 1),
         "item.bottle.empty");
    return true;
}

// Returns one undyed shulker box, or one banner without its last pattern, or else nothing.
static sc_stack washed_copy(sc_level *level, sc_stack stack) {
    sc_component_pool *pool = &level->server->components;
    sc_state block = sc_default_state(sc_items[stack.item].block);
    if (sc_family_of(block) == SC_FAMILY_SHULKER_BOX && stack.item != SC_ITEM_SHULKER_BOX)
        return sc_transmute(pool, stack, SC_ITEM_SHULKER_BOX, 1);
    const sc_nbt *patterns = sc_component(pool, stack, "banner_patterns");
    if (!sc_nbt_children(patterns) || !sc_has_block_entity(&level->view, block) ||
        strcmp(sc_block_entity_type(block), "banner") != 0)
        return (sc_stack){0};
    sc_arena arena = {0};
    sc_nbt *fewer = sc_nbt_copy(&arena, patterns), *last = fewer->first;
    while (last->next)
        last = last->next;
    sc_nbt_remove(fewer, last);
    stack = sc_with_component(pool, sc_stack_with_count(stack, 1), "banner_patterns", fewer);
    sc_arena_free(&arena);
    return stack;
}

static bool wash(sc_level *level, const sc_click *click, sc_state state) {
    sc_component_pool *pool = &level->server->components;
    sc_stack *held = sc_held_stack(click), clean = washed_copy(level, *held);
    const char *dyed = sc_view_has_change(&level->view, SC_CAULDRON_DYE_TAG)
                           ? "cauldron_can_remove_dye"
                           : "dyeable";
    if (sc_component(pool, *held, "dyed_color") &&
        sc_item_has_tag(level->server->packs, held->item, dyed, &level->error))
        *held = sc_with_component(pool, *held, "dyed_color", NULL);
    else if (!clean.count)
        return false;
    else if (sc_is_creative(click))
        sc_give_to_clicker(level, click, clean);
    else
        sc_exchange_held(level, click, clean);
    lose_a_layer(level, click->pos, state);
    return true;
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    return use_bucket(level, click, state) || use_bottle(level, click, state) ||
                   (sc_state_is(state, SC_BLOCK_WATER_CAULDRON) && wash(level, click, state))
               ? SC_USE_DONE
               : SC_USE_TRY_EMPTY_HAND;
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return layers_of(state);
}

// The walls count as well as the contents, which matters to an entity that is stuck in them.
static bool inside_shape(sc_pos pos, sc_state state, const sc_entity *entity, sc_box *shape) {
    sc_box body = sc_box_inflate(entity->box, -1e-5), hollow = sc_column_box(pos, 12, 4, 16);
    bool is_in_a_wall = false;
    for (int axis = SC_X; axis <= SC_Z; axis += SC_Z - SC_X)
        is_in_a_wall |= body.min[axis] < hollow.min[axis] || body.max[axis] > hollow.max[axis];
    *shape = sc_column_box(pos, 12, 4, 6 + 3 * layers_of(state));
    return !is_in_a_wall || !sc_boxes_intersect(body, sc_column_box(pos, 16, 3, 16));
}

static void quench(sc_level *level, sc_pos pos, sc_entity *entity) {
    sc_state state = sc_get_block(level, pos);
    if (sc_is_on_fire(entity) && sc_family_of(state) == SC_FAMILY_CAULDRON && is_layered(state) &&
        (!sc_is_projectile(entity) || sc_projectile_may_interact(level, entity)))
        lose_a_layer(level, pos, state);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (is_layered(state))
        sc_add_inside_effect(entity, SC_INSIDE_EXTINGUISH, pos, quench, NULL);
    else if (sc_state_is(state, SC_BLOCK_LAVA_CAULDRON))
        sc_touch_lava(entity, pos);
}

// The chance is drawn even for a cauldron that is full, or that holds the other kind.
static void handle_precipitation(sc_level *level, sc_pos pos, sc_state state, bool is_snow) {
    sc_block filled = is_snow ? SC_BLOCK_POWDER_SNOW_CAULDRON : SC_BLOCK_WATER_CAULDRON;
    int layers = layers_of(state);
    if (sc_state_is(state, SC_BLOCK_LAVA_CAULDRON))
        return;
    float draw = sc_random_float(&level->random);
    if (draw >= (is_snow ? 0.1F : 0.05F) || layers == FULL ||
        (layers > 0 && !sc_state_is(state, filled)))
        return;
    sc_state made = holding(filled, layers + 1);
    sc_set_block(level, pos, made, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, layers ? made : SC_AIR);
}

const sc_block_rules sc_cauldron_rules = {.tick = sc_cauldron_receive_drip,
                                          .analog_output = analog_output,
                                          .use_item_on = use_item_on,
                                          .entity_inside = entity_inside,
                                          .inside_shape = inside_shape,
                                          .handle_precipitation = handle_precipitation};
