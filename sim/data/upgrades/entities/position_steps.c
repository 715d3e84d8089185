// The block positions in entities, block entities and players, which became arrays of three ints.
// 1.20.5 changed those that were compounds, and 1.21.5 those that were three keys.
#include "sim/data/upgrades/tables.h"

// A lead that an entity holds is a compound too, but has no coordinates and keeps its form.
static void from_compound(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    sc_position_to_array(upgrade, sc_rename_key(tag, step->first, step->second));
}

static void from_keys(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    g_autofree char *x = g_strconcat(step->first, "X", NULL);
    g_autofree char *y = g_strconcat(step->first, "Y", NULL);
    g_autofree char *z = g_strconcat(step->first, "Z", NULL);
    sc_put_key(tag, step->second, sc_take_position(upgrade, tag, x, y, z));
}

#define COMPOUND(ids, old_key, key)                                                                \
    SC_DECLARED_STEP(3813, ids, "", SC_NBT_COMPOUND, from_compound, .first = (old_key),            \
                     .second = (key))
#define KEYS(ids, prefix, key)                                                                     \
    SC_DECLARED_STEP(4314, ids, "", SC_NBT_COMPOUND, from_keys, .first = (prefix), .second = (key))

static const sc_upgrade_step of_entities[] = {
    COMPOUND(NULL, "Leash", "leash"),
    COMPOUND("bee", "HivePos", "hive_pos"),
    COMPOUND("bee", "FlowerPos", "flower_pos"),
    COMPOUND("end_crystal", "BeamTarget", "beam_target"),
    COMPOUND("wandering_trader", "WanderTarget", "wander_target"),
    COMPOUND("evoker illusioner pillager ravager vindicator witch", "PatrolTarget",
             "patrol_target"),
    KEYS(NULL, "Sleeping", "sleeping_pos"),
    KEYS("*item_frame painting leash_knot", "Tile", "block_pos"),
    KEYS("phantom", "A", "anchor_pos"),
    KEYS("turtle", "HomePos", "home_pos"),
    KEYS("vex", "Bound", "bound_pos"),
};

static const sc_upgrade_step of_block_entities[] = {
    COMPOUND("beehive", "FlowerPos", "flower_pos"),
    COMPOUND("end_gateway", "ExitPortal", "exit_portal"),
};

static const sc_upgrade_step of_players[] = {KEYS(NULL, "Sleeping", "sleeping_pos")};

const sc_upgrade_table sc_entity_position_upgrades = {.kind = SC_DATA_ENTITY,
                                                      SC_STEPS(of_entities)};
const sc_upgrade_table sc_block_entity_position_upgrades = {.kind = SC_DATA_BLOCK_ENTITY,
                                                            SC_STEPS(of_block_entities)};
const sc_upgrade_table sc_player_position_upgrades = {.kind = SC_DATA_PLAYER, SC_STEPS(of_players)};
