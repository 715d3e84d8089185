// A container that has a `LootTable` rolls it only when something first reaches its slots, and then
// forgets it. The opener is the player who does so, whose luck counts, or NULL.
#pragma once

#include "sim/level/block_entities.h"
#include "sim/level/entities.h"

// What sc_unpack_loot does for a block entity that has a loot table.
void sc_roll_container_loot(sc_level *level, sc_block_entity *container, sc_entity *opener);

// Fills a block's container from its loot table, if it has one (the game's unpackLootTable).
static inline void sc_unpack_loot(sc_level *level, sc_block_entity *container, sc_entity *opener) {
    if (G_UNLIKELY(container->has_loot_table))
        sc_roll_container_loot(level, container, opener);
}

// Returns whether a minecart or a boat has a loot table that it has not rolled.
static inline bool sc_vehicle_has_loot_table(const sc_entity *vehicle) {
    return sc_nbt_child(vehicle->rest, "LootTable") != NULL;
}

// Fills a minecart or a boat from its loot table, if it has one.
void sc_unpack_vehicle_loot(sc_entity *vehicle, sc_entity *opener);

// Reads or writes the items of a minecart or a boat, which has none while it has a loot table.
void sc_vehicle_item_fields(const sc_codec *codec, sc_entity *vehicle);

// Drops what a minecart or a boat holds, whatever the game rules say of drops.
void sc_spill_vehicle(sc_entity *vehicle);

// Takes `LootTable` and `LootTableSeed` out of a tag, and returns the table's id, with the seed and
// the opener's luck set in the situation. It returns NULL, and leaves the tag alone, if the table
// cannot be rolled, and names that as unsupported.
const char *sc_take_loot_table(sc_nbt *tag, sc_loot_situation *situation);
