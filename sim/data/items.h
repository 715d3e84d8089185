// The compiled-in tables of items and entity types. scripts/tables writes them at build time.
#pragma once

#include "sim/base/guess.h"
#include "sim/data/blocks.h"

// An item, as an index into sc_items.
typedef uint16_t sc_item;

// What all stacks of an item have in common.
typedef struct {
    const char *name; // without the namespace
    uint8_t max_count;
    sc_block block, wall_block; // what it places, or air
    sc_item remainder;          // what crafting with it leaves
    sc_entity_type entity;      // what it makes, or SC_ENTITY_COUNT
    int32_t fuel_ticks;         // how long it burns in a furnace
    float compost_chance;
    // The ids of the number providers that give these two from 26.3 on, or NULL.
    const char *burn_time, *compost_layers;
} sc_item_info;

// What all entities of a type have in common. Lengths are in blocks.
typedef struct {
    const char *name;
    sc_entity_kind kind;
    float width, height;
    float seat_height, rider_drop; // where it carries a passenger, and how low it sits as one
    float eye_height;
    bool is_fireproof;
} sc_entity_info;

// The tables are indexed by sc_item and by sc_entity_type. The second lists the items in order of
// name.
extern const sc_item_info sc_items[SC_ITEM_COUNT];
extern const sc_item sc_items_by_name[SC_ITEM_COUNT];
extern const sc_entity_info sc_entity_types[SC_ENTITY_COUNT]; // sorted by name

// These find an item or an entity type by name in any letter case, with or without `minecraft:`.
// They return -1 if there is none. No name finds SC_ITEM_FOREIGN or SC_ENTITY_FOREIGN, which stand
// in for those that the tables lack.
int sc_item_find(const char *name);
int sc_entity_type_find(const char *name);

// These suggest the nearest name, for one that was not found.
sc_guess sc_guess_item(const char *name);
sc_guess sc_guess_entity_type(const char *name);
