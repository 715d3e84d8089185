#include "sim/loot/container_loot.h"

#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/level/drops.h"
#include "sim/level/entity_states.h"
#include "sim/level/living/attributes.h"
#include "sim/loot/rolls.h"

// In the game a table that no pack has gives nothing. But one of the game's own is more likely to
// be missing because the game's pack is, and one in a save may be a mod's.
const char *sc_take_loot_table(sc_nbt *tag, sc_loot_situation *situation) {
    sc_level *level = situation->level;
    const char *table = sc_nbt_text(tag, "LootTable", "");
    bool may_exist = !sc_is_of_a_mod(table) || level->server->components.keeps_unknown_ids;
    if (level->server->skips_loot ||
        (*table && may_exist && !sc_packs_has(level->server->packs, "loot_table", table))) {
        sc_note_unsupported(level, sc_pos_at(situation->origin),
                            "a container's loot table that no pack has");
        return NULL;
    }
    situation->seed = sc_nbt_integer(tag, "LootTableSeed", 0);
    if (situation->entity && situation->entity->player)
        situation->luck = (float)sc_attribute_value(situation->entity, SC_ATTRIBUTE_LUCK);
    sc_nbt_remove(tag, sc_nbt_child(tag, "LootTable"));
    sc_nbt_remove(tag, sc_nbt_child(tag, "LootTableSeed"));
    return table;
}

// Other containers, such as furnaces, take no notice of a `LootTable`.
static bool is_randomisable(sc_state state) {
    static const char *const types[] = {"barrel",        "chest",   "crafter", "decorated_pot",
                                        "dispenser",     "dropper", "hopper",  "shulker_box",
                                        "trapped_chest", NULL};
    return g_strv_contains(types, sc_state_info(state)->block_entity);
}

void sc_roll_container_loot(sc_level *level, sc_block_entity *container, sc_entity *opener) {
    sc_loot_situation situation = {
        .level = level, .origin = sc_centre_of(container->pos), .entity = opener};
    if (!is_randomisable(container->state)) {
        container->has_loot_table = false;
        return;
    }
    const char *table = sc_take_loot_table(container->rest, &situation);
    if (!table)
        return;
    container->has_loot_table = false;
    sc_block_entity_revise(level, container);
    sc_mark_chunk_dirty(level, container->live_chunk);
    memset(container->slots, 0, sizeof container->slots);
    if (!sc_fill_with_loot(&situation, table, container->slots,
                           level->rules.block_slot_count(container->state)))
        return;
    for (int slot = 0; slot < SC_GRID_SLOTS && sc_state_is(container->state, SC_BLOCK_CRAFTER);
         slot++)
        if (container->slots[slot].count)
            container->crafter.disabled_slots &= ~(1 << slot);
    // As when one of their slots is set, these two update no comparator.
    if (!sc_state_is(container->state, SC_BLOCK_HOPPER) &&
        !sc_state_is(container->state, SC_BLOCK_DECORATED_POT))
        sc_block_entity_changed(level, container);
}

void sc_unpack_vehicle_loot(sc_entity *vehicle, sc_entity *opener) {
    sc_level *level = vehicle->level;
    int size = level->rules.entity_slot_count(vehicle);
    sc_loot_situation situation = {.level = level, .origin = vehicle->pos, .entity = opener};
    const char *table = size && sc_vehicle_has_loot_table(vehicle)
                            ? sc_take_loot_table(vehicle->rest, &situation)
                            : NULL;
    if (!table)
        return;
    sc_stack *slots = sc_as_vehicle(vehicle)->slots;
    memset(slots, 0, sizeof(sc_stack) * (size_t)size);
    sc_fill_with_loot(&situation, table, slots, size);
    if (vehicle->live_chunk)
        sc_mark_chunk_dirty(level, vehicle->live_chunk);
}

void sc_vehicle_item_fields(const sc_codec *codec, sc_entity *vehicle) {
    if (codec->is_reading || !sc_vehicle_has_loot_table(vehicle))
        sc_field_slots(codec, "Items", sc_as_vehicle(vehicle)->slots,
                       vehicle->level->rules.entity_slot_count(vehicle));
}

void sc_spill_vehicle(sc_entity *vehicle) {
    sc_level *level = vehicle->level;
    sc_unpack_vehicle_loot(vehicle, NULL);
    sc_drop_contents(level, vehicle->pos, sc_as_vehicle(vehicle)->slots,
                     level->rules.entity_slot_count(vehicle));
}
