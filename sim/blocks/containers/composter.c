// Each item in a composter adds a layer by chance. A second after the seventh layer, the composter
// is ready and gives bone meal. Its analog output is its level.
//
// Unverified: no capture of the game checks composters. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"

enum { READY_DELAY_TICKS = 20 };

static int layers(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_LEVEL);
}

static void set_layers(sc_level *level, sc_pos pos, sc_state state, int count) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_LEVEL, count), SC_UPDATE_NEIGHBOURS);
}

// Before the packs decided it, the first item always added a layer, with no random draw.
static int32_t layers_from(sc_level *level, sc_pos pos, sc_state state, sc_stack stack) {
    if (sc_view_has_change(&level->view, SC_FUEL_AND_COMPOST_ARE_DATA))
        return (int32_t)sc_item_number_at(level, pos, stack, SC_COMPOST_LAYERS);
    return layers(state) == 0 ||
           sc_random_double(&level->random) < sc_items[stack.item].compost_chance;
}

static void add_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack) {
    int32_t added = layers_from(level, pos, state, stack);
    if (added > 0)
        set_layers(level, pos, state,
                   layers(state) + MIN(added, SC_COMPOSTER_FULL - layers(state)));
}

void sc_composter_changed(sc_container *composter) {
    if (layers(composter->state) == SC_COMPOSTER_READY)
        set_layers(composter->level, composter->pos, composter->state, 0);
    else if (composter->composter_slot.count)
        add_item(composter->level, composter->pos, composter->state,
                 sc_stack_split(&composter->composter_slot, SC_MAX_STACK));
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (layers(state) == SC_COMPOSTER_FULL)
        sc_schedule_block(level, pos, state, READY_DELAY_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (layers(state) == SC_COMPOSTER_FULL)
        set_layers(level, pos, state, SC_COMPOSTER_READY);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return layers(state);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack *held = sc_held_stack(click);
    if (layers(state) == SC_COMPOSTER_READY) {
        // The bone meal appears just above the composter, up to 0.35 blocks off its centre.
        sc_vec at = sc_vec_add(sc_corner_of(click->pos), sc_vec_of(0.5, 1.01, 0.5));
        at.x += (sc_random_float(&level->random) - 0.5F) * 0.7F;
        at.z += (sc_random_float(&level->random) - 0.5F) * 0.7F;
        sc_as_item(sc_spawn_item(level, at, sc_stack_of(SC_ITEM_BONE_MEAL, 1)))->pickup_delay = 10;
        set_layers(level, click->pos, state, 0);
        return true;
    }
    bool is_compost = sc_is_compostable(&level->server->components, *held);
    if (is_compost && layers(state) < SC_COMPOSTER_FULL) {
        add_item(level, click->pos, state, *held);
        sc_use_up_held(click);
    }
    return is_compost;
}

const sc_block_rules sc_composter_rules = {
    .on_place = on_place, .tick = tick, .analog_output = analog_output, .use = use};
