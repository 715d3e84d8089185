// A crafter crafts once, four ticks after it is powered. Unlike a dispenser, it has no
// quasi-connectivity. Its analog output counts the slots that are filled or disabled.
//
// Unverified: no capture of the game checks crafters. The evidence is this project's tests alone.
#include "sim/blocks/containers/dispense_behaviour.h"
#include "sim/level/foreign.h"

enum { DELAY_TICKS = 4, CRAFTING_TICKS = 6 };
enum { EVENT_CRAFTED = 1049, EVENT_FAILED = 1050, EVENT_WHITE_SMOKE = 2010 };

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered == sc_state_test(state, SC_PROPERTY_TRIGGERED))
        return;
    if (is_powered)
        sc_schedule_block(level, pos, state, DELAY_TICKS);
    else
        state = sc_state_with_flag(state, SC_PROPERTY_CRAFTING, false);
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_TRIGGERED, is_powered), 0);
}

// Puts the stack in the container in front, and throws out what does not fit. Another crafter is
// given one item at a time, so that they spread over its slots.
static void output_stack(sc_container *crafter, sc_stack stack) {
    sc_direction facing = sc_facing(crafter->state);
    sc_pos front = sc_step(crafter->pos, facing);
    sc_container into = sc_container_near(crafter->level, front, sc_centre_of(front));
    bool one_at_a_time =
        sc_family_of(into.state) == SC_FAMILY_CRAFTER || stack.count > sc_max_stack_size(stack);
    for (int moved = 1; moved && stack.count;) {
        sc_stack offered = sc_stack_with_count(stack, one_at_a_time ? 1 : stack.count);
        moved = offered.count - sc_insert_stack(crafter, &into, offered, sc_opposite(facing)).count;
        sc_stack_split(&stack, moved);
    }
    if (!stack.count)
        return;
    sc_eject_item(crafter->level, crafter->pos, facing, stack);
    sc_level_event(crafter->level, crafter->pos, NULL, EVENT_CRAFTED, 0);
    sc_level_event(crafter->level, crafter->pos, NULL, EVENT_WHITE_SMOKE, facing);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_container crafter = sc_block_container(level, pos);
    sc_block_entity *entity = crafter.owners[0];
    sc_touch_stacks(level, entity->slots, SC_GRID_SLOTS, pos);
    sc_crafted made = sc_craft(&level->server->recipes, entity->slots, &level->error);
    if (level->server->recipes.all.count == 0)
        sc_note_unsupported(level, pos, "crafting without a pack that has recipes");
    if (made.is_unsupported)
        sc_note_unsupported(level, pos, "the recipe %s", made.recipe->name);
    if (!made.result.count) {
        sc_level_event(level, pos, NULL, EVENT_FAILED, 0);
        return;
    }
    entity->crafter.ticks_left = CRAFTING_TICKS;
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_CRAFTING, true), 0);
    output_stack(&crafter, made.result);
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++)
        if (made.remainders[slot].count)
            output_stack(&crafter, made.remainders[slot]);
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++)
        sc_stack_split(&entity->slots[slot], 1);
    sc_block_entity_changed(level, entity);
}

// Ends the `crafting` state, six ticks after a craft.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (entity->crafter.ticks_left <= 0)
        return;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (--entity->crafter.ticks_left == 0)
        sc_set_block(level, entity->pos,
                     sc_state_with_flag(entity->state, SC_PROPERTY_CRAFTING, false),
                     SC_UPDATE_NEIGHBOURS);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *entity = sc_block_entity_at(level, pos);
    int taken = 0;
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++)
        if (entity->slots[slot].count || (entity->crafter.disabled_slots >> slot & 1))
            taken++;
    return taken;
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_test(state, SC_PROPERTY_TRIGGERED))
        sc_schedule_block(level, pos, state, DELAY_TICKS);
}

// The game saves the disabled slots as a list of their numbers; here they are bits. A slot that
// holds an item cannot be disabled.
static void disabled_slots_field(const sc_codec *codec, sc_block_entity *entity) {
    const sc_nbt *listed = sc_field_take(codec, "disabled_slots");
    if (codec->is_reading) {
        double slots[SC_GRID_SLOTS];
        size_t count = 0;
        if (listed && listed->count <= SC_GRID_SLOTS &&
            sc_nbt_numbers(listed, slots, listed->count))
            count = listed->count;
        entity->crafter.disabled_slots = 0;
        for (size_t i = 0; i < count; i++)
            if (slots[i] >= 0 && slots[i] < SC_GRID_SLOTS && !entity->slots[(int)slots[i]].count)
                entity->crafter.disabled_slots |= 1 << (int)slots[i];
        return;
    }
    int64_t slots[SC_GRID_SLOTS];
    size_t count = 0;
    SC_EACH_BIT (slot, (unsigned)entity->crafter.disabled_slots) {
        slots[count++] = (int64_t)slot;
    }
    sc_nbt_set(codec->tag, "disabled_slots",
               sc_nbt_new_array(codec->arena, SC_NBT_INT_ARRAY, slots, count));
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    int32_t is_triggered = sc_state_test(entity->state, SC_PROPERTY_TRIGGERED);
    sc_container_fields(level, codec, entity);
    disabled_slots_field(codec, entity);
    sc_field_int(codec, "crafting_ticks_remaining", SC_NBT_INT, &entity->crafter.ticks_left);
    sc_field_int(codec, "triggered", SC_NBT_INT, &is_triggered);
}

const sc_block_rules sc_crafter_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                         .neighbour_changed = neighbour_changed,
                                         .tick = tick,
                                         .analog_output = analog_output,
                                         .use = sc_open_screen,
                                         .set_placed_by = set_placed_by,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick,
                                         .pre_remove_side_effects = sc_container_ending};
