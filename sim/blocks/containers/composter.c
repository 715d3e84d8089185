// Each item in a composter adds a layer by chance. A second after the seventh layer, the composter
// is ready and gives bone meal. Its analog output is its level.
//
// Unverified: no capture of the game checks composters. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"

enum { READY_DELAY_TICKS = 20, EVENT_FILLED = 1500 };

static int layers(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_LEVEL);
}

static void set_layers(sc_level *level, sc_pos pos, sc_state state, int count,
                       const sc_entity *player) {
    state = sc_state_with(state, SC_PROPERTY_LEVEL, count);
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, player, state);
}

// Before the packs decided it, the first item always added a layer, with no random draw.
static int32_t layers_from(sc_level *level, sc_pos pos, sc_state state, sc_stack stack) {
    if (sc_view_has_change(&level->view, SC_FUEL_AND_COMPOST_ARE_DATA))
        return (int32_t)sc_item_number_at(level, pos, stack, SC_COMPOST_LAYERS);
    return layers(state) == 0 ||
           sc_random_double(&level->random) < sc_items[stack.item].compost_chance;
}

static void add_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack,
                     const sc_entity *player) {
    int32_t added = layers_from(level, pos, state, stack);
    if (added > 0)
        set_layers(level, pos, state, layers(state) + MIN(added, SC_COMPOSTER_FULL - layers(state)),
                   player);
    sc_level_event(level, pos, NULL, EVENT_FILLED, added > 0);
}

void sc_composter_changed(sc_container *composter) {
    if (layers(composter->state) == SC_COMPOSTER_READY)
        set_layers(composter->level, composter->pos, composter->state, 0, NULL);
    else if (composter->composter_slot.count)
        add_item(composter->level, composter->pos, composter->state,
                 sc_stack_split(&composter->composter_slot, SC_MAX_STACK), NULL);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (layers(state) == SC_COMPOSTER_FULL)
        sc_schedule_block(level, pos, state, READY_DELAY_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (layers(state) != SC_COMPOSTER_FULL)
        return;
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_LEVEL, SC_COMPOSTER_READY),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_sound(level, pos, NULL, "block.composter.ready", 1, 1);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return layers(state);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (layers(state) == SC_COMPOSTER_READY ||
        !sc_is_compostable(&level->server->components, *sc_held_stack(click)))
        return SC_USE_TRY_EMPTY_HAND;
    if (layers(state) < SC_COMPOSTER_FULL) {
        add_item(level, click->pos, state, *sc_held_stack(click), click->player);
        sc_use_up_held(click);
    }
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (layers(state) != SC_COMPOSTER_READY)
        return false;
    sc_pop_item_on_top(level, click->pos, sc_stack_of(SC_ITEM_BONE_MEAL, 1));
    set_layers(level, click->pos, state, 0, click->player);
    sc_block_sound(level, click->pos, NULL, "block.composter.empty", 1, 1);
    return true;
}

const sc_block_rules sc_composter_rules = {.on_place = on_place,
                                           .tick = tick,
                                           .analog_output = analog_output,
                                           .use_item_on = use_item_on,
                                           .use = use};
