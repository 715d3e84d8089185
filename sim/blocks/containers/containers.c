// Finding containers, changing their slots, and their analog output.
#include "sim/blocks/containers/containers.h"

#include "sim/level/foreign.h"

int sc_block_slot_count(sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_BARREL:
    case SC_FAMILY_SHULKER_BOX:
    case SC_FAMILY_CHEST: return SC_MAX_SLOTS;
    case SC_FAMILY_CHISELED_BOOKSHELF: return 6;
    case SC_FAMILY_DISPENSER:
    case SC_FAMILY_CRAFTER: return SC_GRID_SLOTS;
    case SC_FAMILY_HOPPER:
    case SC_FAMILY_BREWING_STAND: return 5;
    case SC_FAMILY_FURNACE:
    case SC_FAMILY_SHELF: return 3;
    case SC_FAMILY_DECORATED_POT:
    case SC_FAMILY_JUKEBOX: return 1;
    default: return 0;
    }
}

int sc_entity_slot_count(const sc_entity *entity) {
    if (entity->kind == SC_KIND_BOAT)
        return sc_as_boat(entity)->has_chest ? SC_MAX_SLOTS : 0;
    if (entity->type == SC_ENTITY_HOPPER_MINECART)
        return 5;
    return entity->type == SC_ENTITY_CHEST_MINECART ? SC_MAX_SLOTS : 0;
}

sc_container sc_vehicle_container(sc_level *level, sc_entity *vehicle) {
    return (sc_container){.level = level,
                          .size = sc_entity_slot_count(vehicle),
                          .vehicle = vehicle,
                          .is_vehicle_sealed = sc_vehicle_has_loot_table(vehicle)};
}

// Returns the block's own slots without rolling its loot table.
static sc_container sealed_container(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_container container = {
        .level = level, .size = sc_block_slot_count(state), .pos = pos, .state = state};
    container.owners[0] = container.size ? sc_block_entity_at(level, pos) : NULL;
    return container;
}

static sc_container unsealed(sc_container container) {
    if (container.owners[0])
        sc_unpack_loot(container.level, container.owners[0], NULL);
    return container;
}

sc_container sc_block_container(sc_level *level, sc_pos pos) {
    return unsealed(sealed_container(level, pos));
}

sc_container sc_sealed_container_at(sc_level *level, sc_pos pos) {
    sc_container container = sealed_container(level, pos);
    sc_state state = container.state;
    if (sc_family_of(state) == SC_FAMILY_COMPOSTER) {
        container.size = 1;
        bool is_ready = sc_state_get(state, SC_PROPERTY_LEVEL) == SC_COMPOSTER_READY;
        container.composter_slot = sc_stack_of(SC_ITEM_BONE_MEAL, is_ready ? 1 : 0);
    }
    int type = sc_state_get(state, SC_PROPERTY_TYPE);
    if (sc_family_of(state) != SC_FAMILY_CHEST || type == SC_SINGLE_CHEST)
        return container;
    sc_pos other = sc_step(pos, sc_chest_partner(state));
    sc_state partner = sc_get_block(level, other);
    if (sc_same_block(partner, state) && sc_facing(partner) == sc_facing(state) &&
        sc_state_get(partner, SC_PROPERTY_TYPE) == sc_other_chest_half(type)) {
        // The right half has the first slots.
        sc_block_entity *own = container.owners[0];
        sc_block_entity *other_half = sealed_container(level, other).owners[0];
        container.owners[0] = type == SC_RIGHT_CHEST ? own : other_half;
        container.owners[1] = type == SC_RIGHT_CHEST ? other_half : own;
        container.size *= 2;
    }
    return container;
}

sc_container sc_container_at(sc_level *level, sc_pos pos) {
    return unsealed(sc_sealed_container_at(level, pos));
}

sc_container sc_container_near(sc_level *level, sc_pos pos, sc_vec point) {
    sc_container container = sc_container_at(level, pos);
    sc_touch_block(level, pos, container.state, pos);
    if (container.size || level->entities->all.count == 0)
        return container;
    g_auto(sc_found_entities) near;
    sc_find_entities(level, sc_box_inflate(sc_box_move((sc_box){0}, point), 0.5), &near);
    int32_t count = 0;
    for (size_t i = 0; i < near.count; i++)
        if (sc_entity_slot_count(near.items[i]))
            near.items[count++] = near.items[i];
    return count ? sc_vehicle_container(level, near.items[sc_random_below(&level->random, count)])
                 : container;
}

static void mark_chunk_changed(const sc_container *container, int slot) {
    sc_live_chunk *live = NULL;
    if (container->vehicle)
        live = container->vehicle->live_chunk;
    else if (container->owners[0])
        live = container->owners[slot / SC_MAX_SLOTS]->live_chunk;
    if (live)
        sc_mark_chunk_dirty(container->level, live);
}

static void owner_changed(sc_level *level, sc_block_entity *owner) {
    sc_block_entity_changed(level, owner);
    if (G_UNLIKELY(level->listener_count) && sc_family_of(owner->state) == SC_FAMILY_SHELF)
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_ACTIVATE, owner->pos, NULL, owner->state);
}

// Most containers update comparators as soon as a slot changes. Hoppers, vehicles and decorated
// pots do not, and leave it to the caller's sc_container_changed.
static void slot_changed(sc_container *container, int slot) {
    if (sc_family_of(container->state) == SC_FAMILY_COMPOSTER)
        sc_composter_changed(container);
    else if (container->owners[0] && sc_family_of(container->state) != SC_FAMILY_HOPPER &&
             !sc_state_is(container->state, SC_BLOCK_DECORATED_POT))
        owner_changed(container->level, container->owners[slot / SC_MAX_SLOTS]);
}

void sc_container_put(sc_container *container, int slot, sc_stack stack) {
    sc_block_entity *owner = container->owners[0];
    mark_chunk_changed(container, slot);
    stack.count = (uint8_t)MIN(stack.count, sc_max_stack_size(stack));
    if (sc_family_of(container->state) == SC_FAMILY_FURNACE) {
        sc_furnace_put(container->level, owner, slot, stack);
    } else if (sc_family_of(container->state) == SC_FAMILY_JUKEBOX) {
        sc_jukebox_put(container->level, owner, stack);
    } else if (sc_state_is(container->state, SC_BLOCK_CHISELED_BOOKSHELF)) {
        sc_bookshelf_put(container->level, owner, slot, stack);
    } else {
        // Setting a crafter's disabled slot enables it.
        if (sc_family_of(container->state) == SC_FAMILY_CRAFTER)
            owner->crafter.disabled_slots &= ~(1 << slot);
        *sc_slot(container, slot) = stack;
        slot_changed(container, slot);
    }
}

sc_stack sc_container_take(sc_container *container, int slot, int count) {
    sc_stack taken = *sc_slot(container, slot);
    if (sc_family_of(container->state) == SC_FAMILY_JUKEBOX ||
        sc_state_is(container->state, SC_BLOCK_CHISELED_BOOKSHELF)) {
        sc_container_put(container, slot, (sc_stack){0});
        return taken;
    }
    taken = sc_stack_split(sc_slot(container, slot), count);
    mark_chunk_changed(container, slot);
    slot_changed(container, slot);
    return taken;
}

void sc_container_changed(sc_container *container) {
    if (sc_family_of(container->state) == SC_FAMILY_COMPOSTER)
        sc_composter_changed(container);
    for (int half = 0; half < 2 && container->owners[half]; half++)
        owner_changed(container->level, container->owners[half]);
    mark_chunk_changed(container, 0);
}

void sc_note_foreign_item_in(const sc_container *container, sc_stack stack) {
    sc_note_foreign_item(container->level, stack,
                         container->vehicle ? sc_pos_at(container->vehicle->pos) : container->pos);
}

int sc_container_signal(sc_container *container) {
    float filled = 0;
    for (int slot = 0; slot < container->size; slot++) {
        sc_stack stack = *sc_slot(container, slot);
        sc_touch_slot(container, stack);
        if (stack.count)
            filled += (float)stack.count / (float)sc_max_stack_size(stack);
    }
    return filled > 0 ? sc_floor(filled / (float)container->size * 14) + 1 : 0;
}

int sc_container_analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_container container = sc_block_container(level, pos);
    return sc_container_signal(&container);
}

void sc_container_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (sc_state_is(entity->state, SC_BLOCK_DECORATED_POT))
        sc_field_stack(codec, "item", entity->slots);
    else if (codec->is_reading || !entity->has_loot_table)
        sc_field_slots(codec, "Items", entity->slots, sc_block_slot_count(entity->state));
}

void sc_container_ending(sc_level *level, sc_block_entity *entity) {
    if (sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, entity->state))
        return;
    sc_unpack_loot(level, entity, NULL);
    sc_drop_contents(level, sc_corner_of(entity->pos), entity->slots,
                     sc_block_slot_count(entity->state));
}

void sc_pop_item_on_top(sc_level *level, sc_pos pos, sc_stack stack) {
    sc_vec at = sc_vec_add(sc_corner_of(pos), sc_vec_of(0.5, 1.01, 0.5));
    at.x += (sc_random_float(&level->random) - 0.5F) * 0.7F;
    at.z += (sc_random_float(&level->random) - 0.5F) * 0.7F;
    sc_as_item(sc_spawn_item(level, at, stack))->pickup_delay = 10;
}

void sc_container_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    sc_update_comparators(level, pos, sc_state_block[old]);
}

static int section_of(double fraction, int sections) {
    int section = sc_floor((float)fraction * 16 / (16.0F / (float)sections));
    return CLAMP(section, 0, sections - 1);
}

int sc_clicked_slot(const sc_click *click, sc_state state, int rows) {
    enum { COLUMNS = 3 };
    if (click->face != sc_facing(state))
        return -1;
    sc_direction right = sc_anticlockwise(click->face);
    double along = click->cursor.at[sc_axis_of(right)];
    return section_of(1 - (float)click->cursor.y, rows) * COLUMNS +
           section_of(sc_sign_of(right) > 0 ? along : 1 - along, COLUMNS);
}
