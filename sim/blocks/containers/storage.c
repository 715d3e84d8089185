// Containers that only hold things: barrels, shulker boxes, pots, bookshelves and shelves. Brewing
// stands and campfires are here too, since simctl neither brews nor cooks on them.
#include "sim/blocks/containers/containers.h"

enum { BOOKSHELF_SLOTS = 6, CAMPFIRE_SLOTS = 4, INGREDIENT_SLOT = 3, POWDER_SLOT = 4 };

void sc_bookshelf_put(sc_level *level, sc_block_entity *bookshelf, int slot, sc_stack stack) {
    sc_state state = bookshelf->state;
    bookshelf->slots[slot] = stack;
    bookshelf->last_slot = slot;
    for (int i = 0; i < BOOKSHELF_SLOTS; i++)
        state = sc_state_with_flag(state, (sc_property)(SC_PROPERTY_SLOT_0_OCCUPIED + i),
                                   bookshelf->slots[i].count);
    sc_set_block(level, bookshelf->pos, state, SC_TELL_NEIGHBOURS);
}

static int analog(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_is(state, SC_BLOCK_CHISELED_BOOKSHELF)
               ? sc_block_entity_at(level, pos)->last_slot + 1
               : sc_read_container(level, pos, state, side);
}

static void start(sc_block_entity *entity) {
    entity->last_slot = -1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    if (sc_state_is(entity->state, SC_BLOCK_CHISELED_BOOKSHELF))
        sc_field_int(codec, "last_interacted_slot", SC_NBT_INT, &entity->last_slot);
}

static int read_shelf(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_stack *slots = sc_block_entity_at(level, pos)->slots;
    return side == sc_opposite(sc_facing(state))
               ? (slots[0].count > 0) | (slots[1].count > 0) << 1 | (slots[2].count > 0) << 2
               : 0;
}

static void update_shelf(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_direction side = sc_clockwise(sc_facing(state));
    bool has_changed =
        sc_set_block(level, pos, sc_switched(state, sc_is_powered(level, pos)), SC_TELL_NEIGHBOURS);
    if (has_changed &&
        (sc_family_of(sc_get_beside(level, pos, side)) == SC_FAMILY_SHELF ||
         sc_family_of(sc_get_beside(level, pos, sc_opposite(side))) == SC_FAMILY_SHELF))
        sc_note_unsupported(level, pos, "joining powered shelves");
}

static void run_brewing_stand(sc_level *level, sc_block_entity *entity) {
    const sc_stack *slots = entity->slots;
    if ((slots[INGREDIENT_SLOT].count && (slots[0].count || slots[1].count || slots[2].count)) ||
        (slots[POWDER_SLOT].item == SC_ITEM_BLAZE_POWDER &&
         sc_nbt_integer(entity->rest, "Fuel", 0) <= 0))
        sc_note_unsupported(level, entity->pos, "brewing");
    sc_state state = entity->state;
    for (int i = 0; i < INGREDIENT_SLOT; i++)
        state =
            sc_state_with_flag(state, (sc_property)(SC_PROPERTY_HAS_BOTTLE_0 + i), slots[i].count);
    sc_set_block(level, entity->pos, state, 0);
}

static sc_state update_campfire_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_DOWN
               ? sc_state_with_flag(change.state, SC_PROPERTY_SIGNAL_FIRE,
                                    sc_state_is(change.neighbour, SC_BLOCK_HAY_BLOCK))
               : change.state;
}

static void campfire_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_slots(codec, "Items", entity->slots, CAMPFIRE_SLOTS);
}

static void run_campfire(sc_level *level, sc_block_entity *entity) {
    for (int slot = 0; slot < CAMPFIRE_SLOTS && sc_state_test(entity->state, SC_PROPERTY_LIT);
         slot++)
        if (entity->slots[slot].count)
            sc_note_unsupported(level, entity->pos, "cooking on a campfire");
}

static void campfire_ending(sc_level *level, sc_block_entity *entity) {
    sc_spill(level, sc_corner_of(entity->pos), entity->slots, CAMPFIRE_SLOTS);
}

const sc_block_rules sc_storage_rules = {.removed = sc_container_removed,
                                         .analog = analog,
                                         .use = sc_open_screen,
                                         .start = start,
                                         .fields = fields,
                                         .ending = sc_container_ending};
const sc_block_rules sc_shelf_rules = {.removed = sc_container_removed,
                                       .neighbour_changed = update_shelf,
                                       .analog = read_shelf,
                                       .use = sc_open_screen,
                                       .fields = sc_container_fields,
                                       .ending = sc_container_ending};
const sc_block_rules sc_brewing_stand_rules = {.removed = sc_container_removed,
                                               .analog = sc_read_container,
                                               .use = sc_open_screen,
                                               .fields = sc_container_fields,
                                               .run = run_brewing_stand,
                                               .ending = sc_container_ending};
const sc_block_rules sc_campfire_rules = {.update_shape = update_campfire_shape,
                                          .fields = campfire_fields,
                                          .run = run_campfire,
                                          .ending = campfire_ending};
