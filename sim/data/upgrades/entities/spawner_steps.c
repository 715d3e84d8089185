// The upgrade of spawners, their minecarts and trial spawners.
#include "sim/data/upgrades/tables.h"

static void wrap_entity(sc_upgrade *upgrade, sc_nbt *entity) {
    sc_wrap_value(upgrade, entity, "entity");
}

static void make_weighted_entry(sc_upgrade *upgrade, sc_nbt *potential) {
    sc_put_integer(upgrade, potential, "weight", SC_NBT_INT,
                   sc_nbt_integer(potential, "Weight", 1));
    sc_take_key(potential, "Weight");
    wrap_entity(upgrade, sc_rename_key(potential, "Entity", "data"));
}

static const sc_upgrade_step of_spawners[] = {
    SC_STEP_AT(2831, NULL, "SpawnData", SC_NBT_COMPOUND, wrap_entity),
    SC_STEP_AT(2831, NULL, "SpawnPotentials.*", SC_NBT_COMPOUND, make_weighted_entry),
};

// Trial spawners gained a second configuration, for when they are ominous. 1.21.2 also replaced
// those of the game's own trial chambers by their names in the pack. Here they stay spelt out,
// which the game reads as well.
#define TO_CONFIG(key) SC_MOVE_KEY(3825, "trial_spawner", key, "normal_config." key)

static const sc_upgrade_step of_trial_spawners[] = {
    TO_CONFIG("items_to_drop_when_ominous"),
    TO_CONFIG("loot_tables_to_eject"),
    TO_CONFIG("simultaneous_mobs"),
    TO_CONFIG("simultaneous_mobs_added_per_player"),
    TO_CONFIG("spawn_potentials"),
    TO_CONFIG("spawn_range"),
    TO_CONFIG("ticks_between_spawn"),
    TO_CONFIG("total_mobs"),
    TO_CONFIG("total_mobs_added_per_player"),
};

const sc_upgrade_table sc_spawner_upgrades = {.kind = SC_DATA_SPAWNER, SC_STEPS(of_spawners)};
const sc_upgrade_table sc_trial_spawner_upgrades = {.kind = SC_DATA_BLOCK_ENTITY,
                                                    SC_STEPS(of_trial_spawners)};
