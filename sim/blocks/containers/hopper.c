// On each tick a hopper pushes one item into the container that it faces, and then pulls from
// above. If either moved something, the hopper cooldown starts, and it does nothing for eight
// ticks. Redstone power locks it. transfer.c moves the items.
#include "sim/blocks/containers/transfer.h"

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_set_block(level, pos,
                 sc_state_with_flag(state, SC_PROPERTY_ENABLED, !sc_is_powered(level, pos)), 0);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

// Counts the slots that hold something, or only those that are full.
static int count_slots(sc_container *hopper, bool only_full) {
    int count = 0;
    for (int slot = 0; slot < hopper->size; slot++) {
        sc_stack stack = *sc_slot(hopper, slot);
        count += only_full ? stack.count == sc_max_stack_size(stack) : stack.count > 0;
    }
    return count;
}

// `item` is an item entity that has touched the hopper, which takes it instead of pulling. It is
// NULL on the hopper's own tick.
static void try_move_items(sc_level *level, sc_block_entity *entity, sc_entity *item) {
    if (entity->hopper.cooldown > 0 || !sc_state_test(entity->state, SC_PROPERTY_ENABLED))
        return;
    sc_container hopper = sc_block_container(level, entity->pos);
    bool has_moved = false;
    if (count_slots(&hopper, false) > 0) {
        sc_pos front = sc_step(entity->pos, sc_facing(entity->state));
        sc_container into = sc_container_near(level, front, sc_centre_of(front));
        has_moved = sc_hopper_push_item(&hopper, &into, sc_opposite(sc_facing(entity->state)));
    }
    if (count_slots(&hopper, true) < hopper.size)
        has_moved |= item ? sc_hopper_pick_up_item(&hopper, item)
                          : sc_hopper_suck_in_items(&hopper, sc_centre_of(entity->pos));
    if (has_moved) {
        entity->hopper.cooldown = SC_HOPPER_COOLDOWN_TICKS;
        sc_block_entity_changed(level, entity);
    }
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (entity->hopper.cooldown != 0)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    entity->hopper.cooldown = MAX(entity->hopper.cooldown - 1, 0);
    entity->ticked_at = level->game_time;
    try_move_items(level, entity, NULL);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (entity->kind == SC_KIND_ITEM && sc_as_item(entity)->stack.count &&
        sc_boxes_intersect(entity->box, sc_hopper_pickup_box(sc_centre_of(pos))))
        try_move_items(level, sc_block_entity_at(level, pos), entity);
}

// A new hopper's TransferCooldown is -1 in the game, which shows if it is saved before it ticks.
static void start(sc_block_entity *entity) {
    entity->hopper.cooldown = -1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    sc_field_int(codec, "TransferCooldown", SC_NBT_INT, &entity->hopper.cooldown);
    if (codec->is_snapshot)
        sc_field_long(codec, "simctl:ticked_at", &entity->ticked_at);
}

const sc_block_rules sc_hopper_rules = {.on_place = on_place,
                                        .affect_neighbours_after_removal = sc_container_removed,
                                        .neighbour_changed = neighbour_changed,
                                        .ignores_repeated_update = true,
                                        .analog_output = sc_container_analog_output,
                                        .use = sc_open_screen,
                                        .entity_inside = entity_inside,
                                        .block_entity_init = start,
                                        .block_entity_fields = fields,
                                        .block_entity_tick = block_entity_tick,
                                        .pre_remove_side_effects = sc_container_ending};
