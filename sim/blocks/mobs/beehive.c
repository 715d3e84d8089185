// Beehives and bee nests: their honey, and what drives their bees out.
#include "sim/blocks/mobs/beehive.h"

#include "sim/blocks/harvest.h"
#include "sim/explosion/explosion.h"
#include "sim/item/components.h"
#include "sim/level/level_view.h"
#include "sim/level/smoke.h"
#include "sim/loot/enchantments/enchantments.h"

static int honey_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_HONEY_LEVEL);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return honey_of(state);
}

void sc_drop_honeycomb(sc_level *level, sc_pos pos, sc_stack shears, sc_entity *user) {
    sc_pop_harvest(level, pos, "harvest/beehive", &shears, user);
}

static void take_honey(sc_level *level, sc_pos pos) {
    sc_set_block(level, pos, sc_state_with(sc_get_block(level, pos), SC_PROPERTY_HONEY_LEVEL, 0),
                 SC_UPDATE_NEIGHBOURS);
}

void sc_empty_hive(sc_level *level, sc_pos pos) {
    sc_block_entity *hive = sc_block_entity_at(level, pos);
    take_honey(level, pos);
    sc_release_bees(level, hive, false, NULL);
}

// The sounds come from the player, and a bottle is used up even in creative mode.
static void harvest(sc_level *level, const sc_click *click) {
    sc_stack *held = sc_held_stack(click), honey = sc_stack_of(SC_ITEM_HONEY_BOTTLE, 1);
    sc_vec at = click->player ? click->player->pos : sc_centre_of(click->pos);
    if (held->item == SC_ITEM_SHEARS) {
        sc_drop_honeycomb(level, click->pos, *held, click->player);
        sc_block_sound_at(level, at, NULL, "block.beehive.shear");
        sc_wear_held(level, click, 1);
        sc_block_game_event(level, SC_GAME_EVENT_SHEAR, click->pos, click->player, SC_AIR);
        return;
    }
    sc_stack_split(held, 1);
    sc_block_sound_at(level, at, click->player, "item.bottle.fill");
    if (held->count)
        sc_give_to_clicker(level, click, honey);
    else
        *held = honey;
    sc_block_game_event(level, SC_GAME_EVENT_FLUID_PICKUP, click->pos, click->player, SC_AIR);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    if (honey_of(state) < SC_FULL_HIVE || (item != SC_ITEM_SHEARS && item != SC_ITEM_GLASS_BOTTLE))
        return SC_USE_TRY_EMPTY_HAND;
    sc_block_entity *hive = sc_block_entity_at(level, click->pos);
    harvest(level, click);
    bool is_disturbed = sc_has_bees(hive) && !sc_is_smokey(level, click->pos);
    if (is_disturbed)
        sc_anger_bees(level, click->pos);
    take_honey(level, click->pos);
    if (is_disturbed)
        sc_release_bees(level, hive, true, click->player);
    return SC_USE_DONE;
}

// Even in creative mode, a hive is not lost with bees or honey in it.
static void player_will_destroy(sc_level *level, const sc_click *click, sc_state state) {
    sc_block_entity *hive = sc_block_entity_at(level, click->pos);
    if (!sc_is_creative(click) || !level->server->game_rules[SC_RULE_BLOCK_DROPS] ||
        (!sc_has_bees(hive) && honey_of(state) == 0))
        return;
    sc_component_pool *pool = &level->server->components;
    sc_stack stack =
        sc_stack_of(sc_state_is(state, SC_BLOCK_BEEHIVE) ? SC_ITEM_BEEHIVE : SC_ITEM_BEE_NEST, 1);
    stack = sc_with_patch(pool, stack, sc_nbt_get(hive->rest, "components", SC_NBT_COMPOUND));
    if (sc_has_bees(hive))
        stack = sc_with_component(pool, stack, "bees", sc_nbt_child(hive->rest, "bees"));
    sc_arena arena = {0};
    sc_nbt *properties = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    char digit[] = {(char)('0' + honey_of(state)), 0};
    sc_nbt_set(properties, "honey_level", sc_nbt_new_text(&arena, digit));
    stack = sc_with_component(pool, stack, "block_state", properties);
    sc_arena_free(&arena);
    sc_as_item(sc_spawn_item(level, sc_corner_of(click->pos), stack))->pickup_delay = 10;
}

static void player_destroy(sc_level *level, const sc_click *click, sc_state state, sc_stack tool,
                           sc_block_entity *hive) {
    if (!hive || sc_has_enchantment_in(level, tool, "prevents_bee_spawns_when_mining"))
        return;
    sc_release_bees(level, hive, true, click->player);
    sc_update_comparators(level, click->pos, sc_state_block[state]);
    sc_anger_bees(level, click->pos);
}

static bool drives_bees_out(const sc_entity *source) {
    return source && (source->type == SC_ENTITY_TNT || source->type == SC_ENTITY_TNT_MINECART ||
                      source->type == SC_ENTITY_CREEPER || source->type == SC_ENTITY_WITHER ||
                      source->type == SC_ENTITY_WITHER_SKULL);
}

// Any other explosion destroys the bees with the hive.
static void on_explosion_hit(sc_level *level, sc_pos pos, sc_state state,
                             const sc_explosion *explosion, bool triggers) {
    if (!triggers && drives_bees_out(explosion->source))
        sc_release_bees(level, sc_block_entity_at(level, pos), true, NULL);
    sc_anger_bees(level, pos);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_level *level = sc_state_is(change.neighbour, SC_BLOCK_FIRE) ? sc_level_of_view(view) : NULL;
    sc_block_entity *hive = level ? sc_find_block_entity(level, change.pos) : NULL;
    if (hive && sc_family_of(hive->state) == SC_FAMILY_BEEHIVE)
        sc_release_bees(level, hive, true, NULL);
    return change.state;
}

const sc_block_rules sc_beehive_rules = {.update_shape = update_shape,
                                         .analog_output = analog_output,
                                         .use_item_on = use_item_on,
                                         .player_will_destroy = player_will_destroy,
                                         .player_destroy = player_destroy,
                                         .on_explosion_hit = on_explosion_hit,
                                         .block_entity_fields = sc_hive_fields,
                                         .block_entity_tick = sc_tick_hive};
