// Keys that the game stopped reading, though no data fixer removes them. They are lost when the
// game loads their holder and saves it again. simctl keeps whatever it does not know, so it has to
// remove them here.
//
// Unverified: where the snapshot that made a change is not known, its row has the release.
#include "sim/data/upgrades/tables.h"

// A minecart showed its own block only if this flag was set.
static void drop_display_flag(sc_upgrade *upgrade, sc_nbt *minecart) {
    if (!sc_nbt_integer(minecart, "CustomDisplayTile", 1)) {
        sc_take_key(minecart, "DisplayState");
        sc_take_key(minecart, "DisplayOffset");
    }
    sc_take_key(minecart, "CustomDisplayTile");
}

// The game still reads the ticks of anger that are left, and adds its own time to them. No step
// knows that time, so only a mob that is calm can do without the key.
static void drop_spent_anger(sc_upgrade *upgrade, sc_nbt *mob) {
    if (sc_nbt_integer(mob, "AngerTime", 0) <= 0)
        sc_take_key(mob, "AngerTime");
}

#define DROP(version, ids, keys) SC_REMOVE_KEY(version, ids, "", keys)
#define FIREBALLS "*fireball wither_skull *wind_charge"

static const sc_upgrade_step of_entities[] = {
    DROP(1952, NULL, "Leashed"),
    DROP(1952, "villager", "Riches Willing"),
    DROP(1952, "ocelot", "CatType OwnerUUID Sitting"),
    DROP(1952, "*arrow trident", "xTile yTile zTile"),
    DROP(2566, NULL, "Dimension"),
    DROP(2566, "bee zombified_piglin", "Anger HurtBy"),
    DROP(2566, "wolf", "Angry"),
    DROP(2566, "egg ender_pearl experience_bottle snowball potion",
         "xTile yTile zTile shake inGround"),
    DROP(2566, FIREBALLS, "direction life"),
    DROP(2724, "shulker", "APX APY APZ"),
    DROP(3953, FIREBALLS, "power"),
    DROP(3953, "*arrow trident", "ShotFromCrossbow"),
    DROP(4314, "turtle", "TravelPosX TravelPosY TravelPosZ"),
    DROP(4325, "allay", "CanDuplicate"),
    DROP(4325, "dolphin", "TreasurePosX TreasurePosY TreasurePosZ"),
    SC_STEP(4325, "*minecart", drop_display_flag),
    SC_STEP(4671, NULL, drop_spent_anger),
    SC_RENAME_KEY(4671, NULL, "", "AngryAt", "angry_at"),
    DROP(4903, NULL, "HurtByTimestamp"),
    SC_REMOVE_KEY(5023, NULL, "Brain.memories", "minecraft:is_tempted"),
};

static const sc_upgrade_step of_players[] = {
    DROP(1952, NULL, "Sleeping"),
    DROP(4786, NULL, "ignore_fall_damage_from_current_explosion"),
    DROP(4903, NULL, "HurtByTimestamp"),
};

const sc_upgrade_table sc_unread_entity_keys = {.kind = SC_DATA_ENTITY, SC_STEPS(of_entities)};
const sc_upgrade_table sc_unread_player_keys = {.kind = SC_DATA_PLAYER, SC_STEPS(of_players)};
