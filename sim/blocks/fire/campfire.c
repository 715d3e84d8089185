// A campfire holds up to four items, and is a signal fire over a hay bale. Cooking is reported as
// unsupported.
//
// Unverified: no capture of the game checks campfires. The evidence is this project's tests alone.
#include "sim/blocks/interaction/tools.h"

enum { CAMPFIRE_SLOTS = 4 };

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_DOWN
               ? sc_state_with_flag(change.state, SC_PROPERTY_SIGNAL_FIRE,
                                    sc_state_is(change.neighbour, SC_BLOCK_HAY_BLOCK))
               : change.state;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_slots(codec, "Items", entity->slots, CAMPFIRE_SLOTS);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (!sc_state_test(entity->state, SC_PROPERTY_LIT))
        return;
    for (int slot = 0; slot < CAMPFIRE_SLOTS; slot++)
        if (entity->slots[slot].count)
            sc_note_unsupported(level, entity->pos, "cooking on a campfire");
}

static void drop_items(sc_level *level, sc_block_entity *entity) {
    sc_drop_contents(level, sc_corner_of(entity->pos), entity->slots, CAMPFIRE_SLOTS);
}

// Where tools have block transformers, a tag says which items put it out.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    bool douses = sc_view_has_change(&level->view, SC_BLOCK_TRANSFORMERS) &&
                  sc_item_has_tag(level->server->packs, sc_held_stack(click)->item,
                                  "douses_campfires", &level->error);
    return douses && sc_douse_campfire(level, click, state) ? SC_USE_DONE : SC_USE_TRY_EMPTY_HAND;
}

const sc_block_rules sc_campfire_rules = {.use_item_on = use_item_on,
                                          .update_shape = update_shape,
                                          .block_entity_fields = fields,
                                          .block_entity_tick = block_entity_tick,
                                          .pre_remove_side_effects = drop_items};
