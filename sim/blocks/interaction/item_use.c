#include "sim/blocks/interaction/item_use.h"

#include "sim/blocks/fluids/buckets.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/blocks/rails/rail_shape.h"

static void use_bucket(sc_level *level, const sc_click *click, sc_item item) {
    sc_pos beside = sc_step(click->pos, click->face);
    if (item == SC_ITEM_BUCKET) {
        sc_item filled = sc_fill_bucket(level, click->pos);
        if (filled)
            sc_exchange_held(level, click, sc_stack_of(filled, 1));
        return;
    }
    bool waterlogs = item == SC_ITEM_WATER_BUCKET && !click->is_sneaking &&
                     sc_has_property(sc_get_block(level, click->pos), SC_PROPERTY_WATERLOGGED);
    if ((waterlogs && sc_empty_bucket(level, click->pos, item)) ||
        sc_empty_bucket(level, beside, item))
        sc_exchange_held(level, click, sc_stack_of(SC_ITEM_BUCKET, 1));
}

// Returns true if the caller should use up one of the held items. Buckets see to that themselves.
static bool use_item(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    sc_entity_type type = sc_items[item].entity;
    if (item == SC_ITEM_BUCKET || sc_is_filled_bucket(item)) {
        use_bucket(level, click, item);
        return false;
    }
    if (sc_items[item].block)
        return sc_place_held(level, click);
    if (type == SC_ENTITY_COUNT || sc_entity_types[type].kind != SC_KIND_MINECART)
        return sc_use_tool(level, click, state);
    if (!sc_is_rail(state))
        return false;
    // A minecart sits a sixteenth above the rail, and half a block higher on a slope.
    double height = sc_rail_slopes(sc_rail_shape(state)) ? 0.5625 : 0.0625;
    sc_entity_spawn(level, type,
                    sc_vec_add(sc_bottom_centre_of(click->pos), sc_vec_of(0, height, 0)));
    return true;
}

sc_item_result sc_use_item_on(sc_level *level, const sc_click *click) {
    if (!sc_may_act_on(level, click, click->pos, "can_place_on"))
        return SC_ITEM_PASSES;
    if (sc_is_aimed_item(sc_held_stack(click)->item)) {
        use_bucket(level, click, sc_held_stack(click)->item);
        return SC_ITEM_ACTS;
    }
    if (!use_item(level, click, sc_get_block(level, click->pos)))
        return SC_ITEM_PASSES;
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

bool sc_is_aimed_item(sc_item item) {
    return item == SC_ITEM_BUCKET || sc_is_filled_bucket(item);
}

sc_item_result sc_use_aimed_item(sc_level *level, const sc_click *click, bool looks) {
    if (looks)
        sc_note_unsupported(level, click->pos, "using %s", sc_items[sc_held_stack(click)->item].name);
    return SC_ITEM_PASSES;
}

bool sc_may_act_on(sc_level *level, const sc_click *click, sc_pos pos, const char *component) {
    if (click->inventory->game_mode == SC_ADVENTURE)
        sc_note_unsupported(level, pos, "%s in adventure mode", component);
    return sc_may_build(click);
}
