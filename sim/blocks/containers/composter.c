// A composter gains a layer by chance for each item, and gives bone meal after the seventh.
#include "sim/blocks/containers/containers.h"

enum { FULL = 7, READY = 8, RIPENING_TICKS = 20 };

static int layers(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_LEVEL);
}

static void set_layers(sc_level *level, sc_pos pos, sc_state state, int count) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_LEVEL, count), SC_TELL_NEIGHBOURS);
}

// The first layer is certain.
static void feed(sc_level *level, sc_pos pos, sc_state state, sc_item item) {
    if (layers(state) == 0 || sc_random_double(&level->random) < sc_items[item].compost_chance)
        set_layers(level, pos, state, layers(state) + 1);
}

void sc_composter_changed(sc_container *composter) {
    if (layers(composter->state) == READY)
        set_layers(composter->level, composter->pos, composter->state, 0);
    else if (composter->tray.count)
        feed(composter->level, composter->pos, composter->state,
             sc_stack_split(&composter->tray, SC_MAX_STACK).item);
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (layers(state) == FULL)
        sc_schedule_block(level, pos, state, RIPENING_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (layers(state) == FULL)
        set_layers(level, pos, state, READY);
}

static int analog(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return layers(state);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack *held = sc_held(click);
    if (layers(state) == READY) {
        sc_vec at = sc_vec_add(sc_corner_of(click->pos), sc_vec_of(0.5, 1.01, 0.5));
        at.x += (sc_random_float(&level->random) - 0.5F) * 0.7F;
        at.z += (sc_random_float(&level->random) - 0.5F) * 0.7F;
        sc_as_item(sc_spawn_item(level, at, sc_stack_of(SC_ITEM_BONE_MEAL, 1)))->pickup_delay = 10;
        set_layers(level, click->pos, state, 0);
        return true;
    }
    bool is_compost = sc_items[held->item].compost_chance > 0;
    if (is_compost && layers(state) < FULL) {
        feed(level, click->pos, state, held->item);
        sc_stack_split(held, click->hand->is_survival);
    }
    return is_compost;
}

const sc_block_rules sc_composter_rules = {
    .placed = placed, .tick = tick, .analog = analog, .use = use};
