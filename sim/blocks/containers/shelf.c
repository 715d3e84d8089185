// A shelf holds three stacks, which a click swaps with the hand. Up to three powered shelves in a
// row join into a chain, and a click on one of them swaps the whole chain with the hotbar.
//
// Left and right are those of someone who looks at its front.
#include "sim/blocks/containers/containers.h"
#include "sim/item/components.h"

enum { SLOTS = 3, LONGEST_CHAIN = 3 };

// The sides on which a shelf is joined to another, as bits.
enum { LEFT = 1, RIGHT = 2 };

// The values of `side_chain` are unconnected, right, center and left. This turns one into those
// bits, and also turns the bits back into it.
static const int joins_of_part[] = {0, LEFT, LEFT | RIGHT, RIGHT};

static int joins_of(sc_state state) {
    return joins_of_part[sc_state_get(state, SC_PROPERTY_SIDE_CHAIN)];
}

static int other(int side) {
    return side ^ (LEFT | RIGHT);
}

static sc_pos beside(sc_pos pos, sc_state state, int side) {
    sc_direction facing = sc_facing(state);
    return sc_step(pos, side == LEFT ? sc_clockwise(facing) : sc_anticlockwise(facing));
}

static bool can_join(sc_state state, sc_state to) {
    return sc_family_of(state) == SC_FAMILY_SHELF && sc_state_is_powered(state) &&
           sc_facing(state) == sc_facing(to);
}

static void set_joins(sc_level *level, sc_pos pos, int joins) {
    sc_set_block(
        level, pos,
        sc_state_with(sc_get_block(level, pos), SC_PROPERTY_SIDE_CHAIN, joins_of_part[joins]),
        SC_UPDATE_NEIGHBOURS);
}

// Returns how many shelves the chain has on one side of `pos`.
static int count_toward(sc_level *level, sc_pos pos, sc_state state, int side) {
    for (int count = 0; count < LONGEST_CHAIN - 1; count++) {
        pos = beside(pos, state, side);
        sc_state next = sc_get_block(level, pos);
        if (!can_join(next, state) || !(joins_of(next) & other(side)))
            return count;
        if (!(joins_of(next) & side))
            return count + 1;
    }
    return LONGEST_CHAIN - 1;
}

static int length_of_chain(sc_level *level, sc_pos pos, sc_state like) {
    if (!can_join(sc_get_block(level, pos), like))
        return 0;
    return 1 + count_toward(level, pos, like, LEFT) + count_toward(level, pos, like, RIGHT);
}

// The chain on the left is joined first, if there is room for only one of the two.
static void join_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    int lengths[RIGHT + 1], length = 1, joins = 0;
    for (int side = LEFT; side <= RIGHT; side++)
        lengths[side] = length_of_chain(level, beside(pos, state, side), state);
    for (int side = LEFT; side <= RIGHT; side++) {
        sc_pos next = beside(pos, state, side);
        if (lengths[side] == 0 || length + lengths[side] > LONGEST_CHAIN)
            continue;
        length += lengths[side];
        joins |= side;
        set_joins(level, next, joins_of(sc_get_block(level, next)) | other(side));
    }
    set_joins(level, pos, joins);
}

static void leave_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    for (int side = LEFT; side <= RIGHT; side++) {
        sc_pos next = beside(pos, state, side);
        sc_state neighbour = sc_get_block(level, next);
        if (can_join(neighbour, state))
            set_joins(level, next, joins_of(neighbour) & side);
    }
}

// A write that only makes or breaks a join must not start another.
static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_state_is_powered(state))
        leave_neighbours(level, pos, state);
    else if (!joins_of(state) && !(can_join(old, old) && joins_of(old)))
        join_neighbours(level, pos, state);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    sc_container_removed(level, pos, old, moved);
    leave_neighbours(level, pos, old);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered == sc_state_is_powered(state))
        return;
    state = sc_state_with_powered(state, is_powered);
    if (!is_powered)
        state = sc_state_with(state, SC_PROPERTY_SIDE_CHAIN, 0);
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_sound(level, pos, NULL, is_powered ? "block.shelf.activate" : "block.shelf.deactivate",
                   1, 1);
    sc_block_game_event(level,
                        is_powered ? SC_GAME_EVENT_BLOCK_ACTIVATE : SC_GAME_EVENT_BLOCK_DEACTIVATE,
                        pos, NULL, state);
}

// Returns whether either had anything.
static bool swap(sc_stack *slot, sc_stack *carried) {
    sc_stack taken = *slot;
    *slot = sc_stack_with_count(*carried, MIN(carried->count, sc_max_stack_size(*carried)));
    *carried = taken;
    return slot->count || taken.count;
}

// In creative mode, a hand that would be left empty keeps what it had.
static sc_use_result swap_with_hand(sc_level *level, const sc_click *click, int slot) {
    sc_block_entity *shelf = sc_block_entity_at(level, click->pos);
    sc_stack *held = sc_held_stack(click), given = *held, taken = shelf->slots[slot];
    bool has_moved = swap(&shelf->slots[slot], held);
    if (!taken.count && sc_is_creative(click))
        *held = given;
    sc_block_entity_changed(level, shelf);
    if (sc_component_number(&level->server->components, *held, "use_effects", "interact_vibrations",
                            1) != 0)
        sc_block_game_event(level, SC_GAME_EVENT_ITEM_INTERACT_FINISH, click->pos, NULL,
                            shelf->state);
    if (!has_moved)
        return SC_USE_PASS;
    const char *sound = given.count ? "block.shelf.single_swap" : "block.shelf.take_item";
    sc_block_sound(level, click->pos, NULL, taken.count ? sound : "block.shelf.place_item", 1, 1);
    return SC_USE_DONE;
}

// The right end of the chain goes with the right end of the hotbar.
static void swap_with_hotbar(sc_level *level, const sc_click *click, sc_state state) {
    int length = length_of_chain(level, click->pos, state);
    sc_pos pos = sc_step_by(click->pos, sc_clockwise(sc_facing(state)),
                            count_toward(level, click->pos, state, LEFT));
    bool has_moved = false;
    for (int first = SC_HOTBAR_SLOTS - length * SLOTS; first < SC_HOTBAR_SLOTS; first += SLOTS) {
        sc_block_entity *shelf = sc_block_entity_at(level, pos);
        if (!shelf)
            break;
        for (int slot = 0; slot < SLOTS && first >= 0; slot++)
            has_moved |= swap(&shelf->slots[slot], &click->inventory->slots[first + slot]);
        sc_block_entity_changed(level, shelf);
        sc_block_game_event(level, SC_GAME_EVENT_ENTITY_INTERACT, pos, NULL, shelf->state);
        pos = beside(pos, state, RIGHT);
    }
    if (has_moved)
        sc_block_sound(level, click->pos, NULL, "block.shelf.multi_swap", 1, 1);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    int slot = sc_clicked_slot(click, state, 1);
    if (slot < 0 || click->is_offhand)
        return SC_USE_PASS;
    if (!sc_state_is_powered(state))
        return swap_with_hand(level, click, slot);
    swap_with_hotbar(level, click, state);
    return SC_USE_DONE;
}

// Only a comparator behind the shelf reads it, and gets one bit for each slot that is filled.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_stack *slots = sc_block_entity_at(level, pos)->slots;
    return side == sc_opposite(sc_facing(state))
               ? (slots[0].count > 0) | (slots[1].count > 0) << 1 | (slots[2].count > 0) << 2
               : 0;
}

SC_OWN_STATE(bool, aligns_to_bottom)

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    sc_field_flag(codec, "align_items_to_bottom", aligns_to_bottom(entity));
}

const sc_block_rules sc_shelf_rules = {.on_place = on_place,
                                       .affect_neighbours_after_removal =
                                           affect_neighbours_after_removal,
                                       .neighbour_changed = neighbour_changed,
                                       .analog_output = analog_output,
                                       .use_item_on = use_item_on,
                                       .block_entity_fields = fields,
                                       .pre_remove_side_effects = sc_container_ending};
