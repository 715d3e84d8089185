// From 26.3 on, the packs' block transformers say what axes, hoes and shovels do. The rules for
// them here are those of the older versions.
//
// Unverified: no capture of the game checks the use of tools. The evidence is this project's tests
// alone.
#include "sim/blocks/interaction/tools.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/interaction/block_transformer.h"
#include "sim/data/item_classes.h"
#include "sim/item/tool.h"

enum { EVENT_FIRE_PUT_OUT = 1009, OLDEST_HEAD = 25 };

sc_state sc_scraped_copper(sc_state state) {
    sc_state scraped = sc_converted(state, SC_SCRAPED);
    return scraped == SC_AIR ? state : scraped;
}

bool sc_can_harvest(sc_level *level, sc_stack tool, sc_state state) {
    sc_server *server = level->server;
    return !sc_state_info(state)->needs_tool ||
           sc_is_correct_tool(&server->components, server->packs, tool, state, &level->error);
}

static void change_block(sc_level *level, const sc_click *click, sc_state made) {
    sc_set_block(level, click->pos, made, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, made);
}

// The player's own client plays the sound.
static sc_item_result work(sc_level *level, const sc_click *click, sc_state made,
                           const char *sound) {
    sc_block_sound(level, click->pos, click->player, sound, 1, 1);
    change_block(level, click, made);
    sc_wear_held(level, click, 1);
    return SC_ITEM_ACTS;
}

bool sc_announce_other_half(sc_level *level, const sc_click *click, sc_state old, int32_t event) {
    if (sc_family_of(old) != SC_FAMILY_CHEST ||
        sc_state_get(old, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST)
        return false;
    sc_pos other = sc_step(click->pos, sc_chest_partner(old));
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, other, click->player,
                        sc_get_block(level, other));
    if (event)
        sc_level_event(level, other, click->player, event, 0);
    return true;
}

bool sc_means_to_block(sc_level *level, const sc_click *click) {
    return !click->is_offhand && !click->is_sneaking &&
           sc_component(&level->server->components, click->inventory->slots[SC_OFFHAND_SLOT],
                        "blocks_attacks");
}

static bool has_transformers(const sc_level *level) {
    return sc_view_has_change(&level->view, SC_BLOCK_TRANSFORMERS);
}

sc_item_result sc_use_transformer(sc_level *level, const sc_click *click) {
    return has_transformers(level) && sc_transform_block(level, click) ? SC_ITEM_ACTS
                                                                       : SC_ITEM_PASSES;
}

bool sc_douse_campfire(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_family_of(state) != SC_FAMILY_CAMPFIRE || !sc_state_test(state, SC_PROPERTY_LIT))
        return false;
    sc_level_event(level, click->pos, NULL, EVENT_FIRE_PUT_OUT, 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    sc_set_block(level, click->pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                 SC_UPDATE_NEIGHBOURS);
    sc_wear_held(level, click, 1);
    return true;
}

sc_item_result sc_use_axe(sc_level *level, const sc_click *click) {
    static const char *const sounds[] = {"item.axe.strip", "item.axe.scrape", "item.axe.wax_off"};
    static const int32_t events[] = {0, SC_EVENT_SCRAPE, SC_EVENT_WAX_OFF};
    if (has_transformers(level))
        return sc_use_transformer(level, click);
    sc_state state = sc_get_block(level, click->pos);
    sc_block_conversion way = SC_STRIPPED;
    while (way < SC_WAXED && sc_converted(state, way) == SC_AIR)
        way++;
    if (way == SC_WAXED || sc_means_to_block(level, click))
        return SC_ITEM_PASSES;
    sc_block_sound(level, click->pos, click->player, sounds[way], 1, 1);
    if (events[way])
        sc_level_event(level, click->pos, click->player, events[way], 0);
    sc_announce_other_half(level, click, state, events[way]);
    change_block(level, click, sc_converted(state, way));
    sc_wear_held(level, click, 1);
    return SC_ITEM_ACTS;
}

static bool is_in_the_open(sc_level *level, const sc_click *click) {
    return click->face != SC_DOWN &&
           sc_state_has(sc_get_beside(level, click->pos, SC_UP), SC_IS_AIR);
}

sc_item_result sc_use_hoe(sc_level *level, const sc_click *click) {
    static const char sound[] = "item.hoe.till";
    if (has_transformers(level))
        return sc_use_transformer(level, click);
    sc_block block = sc_state_block[sc_get_block(level, click->pos)];
    if (block == SC_BLOCK_ROOTED_DIRT) {
        sc_block_sound(level, click->pos, click->player, sound, 1, 1);
        change_block(level, click, sc_default_state(SC_BLOCK_DIRT));
        sc_pop_item_from_face(level, click->pos, click->face,
                              sc_stack_of(SC_ITEM_HANGING_ROOTS, 1));
        sc_wear_held(level, click, 1);
        return SC_ITEM_ACTS;
    }
    switch (is_in_the_open(level, click) ? block : SC_BLOCK_AIR) {
    case SC_BLOCK_GRASS_BLOCK:
    case SC_BLOCK_DIRT:
    case SC_BLOCK_DIRT_PATH: return work(level, click, sc_default_state(SC_BLOCK_FARMLAND), sound);
    case SC_BLOCK_COARSE_DIRT: return work(level, click, sc_default_state(SC_BLOCK_DIRT), sound);
    default: return SC_ITEM_PASSES;
    }
}

sc_item_result sc_use_shovel(sc_level *level, const sc_click *click) {
    if (has_transformers(level))
        return sc_use_transformer(level, click);
    sc_state state = sc_get_block(level, click->pos);
    switch (is_in_the_open(level, click) ? sc_state_block[state] : SC_BLOCK_AIR) {
    case SC_BLOCK_GRASS_BLOCK:
    case SC_BLOCK_DIRT:
    case SC_BLOCK_COARSE_DIRT:
    case SC_BLOCK_ROOTED_DIRT:
    case SC_BLOCK_PODZOL:
    case SC_BLOCK_MYCELIUM:
        return work(level, click, sc_default_state(SC_BLOCK_DIRT_PATH), "item.shovel.flatten");
    default:
        if (click->face == SC_DOWN || !sc_douse_campfire(level, click, state))
            return SC_ITEM_PASSES;
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player,
                            sc_get_block(level, click->pos));
        return SC_ITEM_ACTS;
    }
}

sc_item_result sc_use_shears(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos),
             oldest = sc_state_with(state, SC_PROPERTY_AGE, OLDEST_HEAD);
    if (sc_family_of(state) != SC_FAMILY_GROWING_PLANT || oldest == state)
        return sc_use_transformer(level, click);
    return work(level, click, oldest, "block.growing_plant.crop");
}

static void play_wax_sound(sc_level *level, sc_pos pos, const sc_entity *player) {
    if (sc_view_has_change(&level->view, SC_SERVER_SOUNDS_WAXING))
        sc_block_sound(level, pos, player, "item.honeycomb.wax_on", 1, 1);
}

void sc_announce_wax(sc_level *level, sc_pos pos, const sc_entity *player) {
    sc_level_event(level, pos, player, SC_EVENT_WAX_ON, 0);
    play_wax_sound(level, pos, player);
}

sc_item_result sc_use_honeycomb(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos), waxed = sc_converted(state, SC_WAXED);
    if (waxed == SC_AIR)
        return SC_ITEM_PASSES;
    sc_use_up_held(click);
    change_block(level, click, waxed);
    sc_announce_wax(level, click->pos, click->player);
    if (sc_announce_other_half(level, click, state, SC_EVENT_WAX_ON))
        play_wax_sound(level, click->pos, click->player);
    return SC_ITEM_ACTS;
}

bool sc_can_light(const sc_view *view, sc_state state) {
    return (sc_tagged(view, SC_TAG_CAMPFIRES, state) || sc_tagged(view, SC_TAG_CANDLES, state) ||
            sc_tagged(view, SC_TAG_CANDLE_CAKES, state)) &&
           sc_has_property(state, SC_PROPERTY_LIT) && !sc_state_test(state, SC_PROPERTY_LIT) &&
           !sc_state_test(state, SC_PROPERTY_WATERLOGGED);
}

static void play_ignition(sc_level *level, const sc_click *click, sc_pos pos, bool is_charge) {
    float draw = sc_random_float(&level->random);
    if (!is_charge) {
        sc_block_sound(level, pos, click->player, "item.flintandsteel.use", 1, draw * 0.4F + 0.8F);
        return;
    }
    draw -= sc_random_float(&level->random);
    sc_block_sound(level, pos, NULL, "item.firecharge.use", 1, draw * 0.2F + 1);
}

// Flint and steel posts its game event from the clicked block, even if the fire is beside that.
sc_item_result sc_start_fire(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    bool is_charge = sc_held_stack(click)->item == SC_ITEM_FIRE_CHARGE,
         lights = sc_can_light(&level->view, state);
    sc_pos pos = lights ? click->pos : sc_step(click->pos, click->face);
    if (!lights && !sc_can_place_fire(level, pos))
        return SC_ITEM_FAILS;
    play_ignition(level, click, pos, is_charge);
    sc_set_block(level, pos,
                 lights ? sc_state_with_flag(state, SC_PROPERTY_LIT, true)
                        : sc_fire_for(&level->view, pos),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, lights ? SC_GAME_EVENT_BLOCK_CHANGE : SC_GAME_EVENT_BLOCK_PLACE,
                        is_charge ? pos : click->pos, click->player, SC_AIR);
    if (is_charge)
        sc_use_up_held(click);
    else
        sc_wear_held(level, click, 1);
    return SC_ITEM_ACTS;
}
