// The upgrade of what players share with other entities: attributes, effects and a few more keys.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

static void set_default_waypoint_style(sc_upgrade *upgrade, sc_nbt *icon) {
    sc_put_string(upgrade, icon, "style", "minecraft:default");
}

static const sc_upgrade_step steps[] = {
    SC_RENAME_KEY(3945, NULL, "", "Attributes", "attributes"),
    SC_RENAME_KEY(3945, NULL, "attributes.*", "Name", "id"),
    SC_RENAME_KEY(3945, NULL, "attributes.*", "Base", "base"),
    SC_RENAME_KEY(3945, NULL, "attributes.*", "Modifiers", "modifiers"),
    SC_STEP_AT(3945, NULL, "attributes.*.modifiers.*", SC_NBT_COMPOUND, sc_rename_modifier_keys),
    SC_STEP_AT(3945, NULL, "attributes.*.modifiers", SC_NBT_LIST, sc_identify_modifiers),

    SC_RENAME_KEY(3568, NULL, "", "ActiveEffects", "active_effects"),
    SC_STEP_AT(3568, NULL, "active_effects.*", SC_NBT_COMPOUND, sc_rename_effect_keys),
    SC_REMOVE_KEY(3837, NULL, "active_effects.*", "factor_calculation_data"),

    SC_RENAME_KEY(4303, NULL, "", "FallDistance", "fall_distance"),
    SC_RETYPE(4303, NULL, "fall_distance", SC_NBT_DOUBLE),
    SC_STEP_AT(4424, NULL, "locator_bar_icon", SC_NBT_COMPOUND, set_default_waypoint_style),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST(SC_DATA_ATTRIBUTE_NAME, NULL, "Attributes.*.Name"),
    SC_NEST(SC_DATA_ATTRIBUTE_NAME, NULL, "attributes.*.id"),
};

const sc_upgrade_table sc_living_entity_upgrades = {
    .kind = SC_DATA_ENTITY, SC_STEPS(steps), SC_NESTS(nests)};
const sc_upgrade_table sc_living_player_upgrades = {
    .kind = SC_DATA_PLAYER, SC_STEPS(steps), SC_NESTS(nests)};
