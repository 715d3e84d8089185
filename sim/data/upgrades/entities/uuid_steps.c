// The UUIDs of entities, block entities and players. 1.16 turned their three older forms into
// arrays of four ints: two longs, a compound of the longs M and L, and a string.
#include "sim/data/upgrades/tables.h"

static void from_halves(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    g_autofree char *most = g_strconcat(step->first, "Most", NULL);
    g_autofree char *least = g_strconcat(step->first, "Least", NULL);
    sc_put_key(tag, step->second, sc_take_uuid_halves(upgrade, tag, most, least));
}

static void from_compound(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_replace_value(tag, sc_take_uuid_halves(upgrade, tag, "M", "L"));
}

// A mob that has no owner saved the empty string.
static void from_text(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    if (!*sc_nbt_text(tag, step->first, "none"))
        sc_take_key(tag, step->first);
    sc_put_key(tag, step->second, sc_take_uuid_text(upgrade, tag, step->first));
}

static void from_spit_owner(sc_upgrade *upgrade, sc_nbt *owner) {
    sc_replace_value(owner, sc_take_uuid_halves(upgrade, owner, "OwnerUUIDMost", "OwnerUUIDLeast"));
}

#define HALVES(version, ids, path, prefix, key)                                                    \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_COMPOUND, from_halves, .first = (prefix),          \
                     .second = (key))
#define COMPOUND(ids, path) SC_STEP_AT(2514, ids, path, SC_NBT_COMPOUND, from_compound)
#define TEXT(ids, path, old_key, key)                                                              \
    SC_DECLARED_STEP(2514, ids, path, SC_NBT_COMPOUND, from_text, .first = (old_key),              \
                     .second = (key))

#define THROWN "egg ender_pearl experience_bottle snowball potion"

static const sc_upgrade_step of_entities[] = {
    HALVES(2514, NULL, "", "UUID", "UUID"),
    HALVES(2514, NULL, "Attributes.*.Modifiers.*", "UUID", "UUID"),
    HALVES(2514, NULL, "Leash", "UUID", "UUID"),
    HALVES(2514, NULL, "", "LoveCause", "LoveCause"),
    HALVES(2514, "zombie_villager", "", "ConversionPlayer", "ConversionPlayer"),
    HALVES(2514, "*arrow trident area_effect_cloud evoker_fangs", "", "OwnerUUID", "Owner"),
    HALVES(2516, "*villager", "Gossips.*", "Target", "Target"),
    SC_RENAME_KEY(2514, THROWN, "", "owner", "Owner"),
    COMPOUND(THROWN " item shulker_bullet", "Owner"),
    COMPOUND("item", "Thrower"),
    COMPOUND("shulker_bullet", "Target"),
    COMPOUND("fox", "TrustedUUIDs.*"),
    SC_RENAME_KEY(2514, "fox", "", "TrustedUUIDs", "Trusted"),
    SC_STEP_AT(2514, "llama_spit", "Owner", SC_NBT_COMPOUND, from_spit_owner),
    // For one snapshot, projectiles had the new form under this key.
    SC_RENAME_KEY(2514, THROWN " *arrow trident *fireball firework_rocket llama_spit wither_skull",
                  "", "OwnerUUID", "Owner"),
    TEXT("*horse *llama donkey mule cat parrot wolf", "", "OwnerUUID", "Owner"),
    TEXT("piglin", "Brain.memories.minecraft:angry_at", "value", "value"),
};

static const sc_upgrade_step of_block_entities[] = {
    COMPOUND("conduit", "target_uuid"),
    SC_RENAME_KEY(2514, "conduit", "", "target_uuid", "Target"),
    TEXT("skull", "Owner", "Id", "Id"),
    SC_RENAME_KEY(2514, "skull", "", "Owner", "SkullOwner"),
};

static const sc_upgrade_step of_players[] = {
    HALVES(2514, NULL, "", "UUID", "UUID"),
    HALVES(2514, NULL, "Attributes.*.Modifiers.*", "UUID", "UUID"),
    HALVES(2514, NULL, "RootVehicle", "Attach", "Attach"),
};

const sc_upgrade_table sc_entity_uuid_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(of_entities)};
const sc_upgrade_table sc_block_entity_uuid_upgrades = {.kind = SC_DATA_BLOCK_ENTITY,
                                                        SC_STEPS(of_block_entities)};
const sc_upgrade_table sc_player_uuid_upgrades = {.kind = SC_DATA_PLAYER, SC_STEPS(of_players)};
