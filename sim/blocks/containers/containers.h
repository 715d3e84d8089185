// Anything that holds items, seen as a row of slots: a block, a double chest, or a vehicle.
#pragma once

#include "sim/blocks/families.h"

// No slots means that there is no container.
typedef struct {
    sc_level *level;
    int size;
    sc_pos pos;
    sc_state state;             // air for a vehicle
    sc_block_entity *owners[2]; // the second is a double chest's other half
    sc_entity *vehicle;
    sc_stack tray; // a composter's one slot, which lasts for one transfer
} sc_container;

// The values of a chest's `type`.
enum { SC_SINGLE_CHEST, SC_LEFT_CHEST, SC_RIGHT_CHEST };

static inline sc_direction sc_chest_partner(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_TYPE) == SC_LEFT_CHEST
               ? sc_clockwise(sc_facing(state))
               : sc_anticlockwise(sc_facing(state));
}

int sc_block_slot_count(sc_state state);
int sc_entity_slot_count(const sc_entity *entity);

sc_container sc_container_of(sc_level *level, sc_entity *vehicle);

// Only that block's own slots, as commands see them.
sc_container sc_container_in(sc_level *level, sc_pos pos);

// As a hopper sees the block: both halves of a chest, or a composter.
sc_container sc_container_at(sc_level *level, sc_pos pos);

// The block at `pos`, or else one of the vehicles within half a block of `point`.
sc_container sc_container_near(sc_level *level, sc_pos pos, sc_vec point);

static inline sc_stack *sc_slot(sc_container *container, int slot) {
    if (container->owners[0])
        return &container->owners[slot / SC_MAX_SLOTS]->slots[slot % SC_MAX_SLOTS];
    return container->vehicle ? &sc_as_vehicle(container->vehicle)->slots[slot] : &container->tray;
}

// Which of these tell comparators, and when, differs by the kind of container, and shows.
void sc_container_put(sc_container *container, int slot, sc_stack stack);
sc_stack sc_container_take(sc_container *container, int slot, int count);
void sc_container_changed(sc_container *container);

// What a comparator reads.
int sc_fullness(sc_container *container);

// Hooks that the families of containers share.
int sc_read_container(sc_level *level, sc_pos pos, sc_state state, sc_direction side);
void sc_container_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity);
void sc_container_ending(sc_level *level, sc_block_entity *entity);
void sc_container_removed(sc_level *level, sc_pos pos, sc_state old, bool moved);

// What these do when a slot is set or, for a composter, once its tray has changed.
void sc_furnace_put(sc_level *level, sc_block_entity *furnace, int slot, sc_stack stack);
void sc_jukebox_put(sc_level *level, sc_block_entity *jukebox, sc_stack stack);
void sc_bookshelf_put(sc_level *level, sc_block_entity *bookshelf, int slot, sc_stack stack);
void sc_composter_changed(sc_container *composter);
