// The upgrade of entities' ids, and of boats, decorations and TNT.
//
// Unverified: no capture holds these before and after an upgrade.
#include "sim/data/identifier.h"
#include "sim/data/items.h"
#include "sim/data/upgrades/tables.h"

// A frame could hang only on a wall, and counted its directions from the south, clockwise.
static void renumber_frame_facing(sc_upgrade *upgrade, sc_nbt *frame) {
    static const int8_t directions[] = {3, 4, 2, 5};
    int64_t facing = sc_nbt_integer(frame, "Facing", 0);
    sc_put_integer(upgrade, frame, "Facing", SC_NBT_BYTE,
                   facing >= 0 && facing < 4 ? directions[facing] : directions[2]);
}

static void make_identifier(sc_upgrade *upgrade, sc_nbt *name) {
    name->text = sc_keep_identifier(upgrade->arena, name->text);
}

// Each wood became an entity of its own. The game takes a wood that it does not know for oak.
static void split_boat(sc_upgrade *upgrade, sc_nbt *boat) {
    const char *wood = sc_nbt_text(boat, "Type", "oak");
    if (sc_id_is_among(wood, "acacia bamboo birch cherry dark_oak jungle mangrove oak spruce")) {
        wood = sc_short_name(wood);
        sc_take_key(boat, "Type");
    } else {
        sc_upgrade_note_unknown(upgrade, "an old boat of the wood %s", wood);
        wood = "oak";
    }
    bool has_chest = sc_names_vanilla(sc_nbt_text(boat, "id", ""), "chest_boat");
    sc_put_string(upgrade, boat, "id",
                  sc_upgrade_format(upgrade, "minecraft:%s%s_%s", wood, has_chest ? "_chest" : "",
                                    g_str_equal(wood, "bamboo") ? "raft" : "boat"));
}

// A mod's entity is not named here, but by the level when it would have acted.
static void name_unknown_id(sc_upgrade *upgrade, sc_nbt *id) {
    if (!strchr(sc_short_name(id->text), ':') && sc_entity_type_find(id->text) < 0)
        sc_upgrade_note_unknown(upgrade, "the old entity %s", id->text);
}

static const sc_upgrade_step steps[] = {
    SC_RENAME_ID(1483, "puffer_fish", "pufferfish"),
    SC_RENAME_ID(1486, "cod_mob", "cod"),
    SC_RENAME_ID(1486, "salmon_mob", "salmon"),
    SC_RENAME_ID(1510, "commandblock_minecart", "command_block_minecart"),
    SC_RENAME_ID(1510, "ender_crystal", "end_crystal"),
    SC_RENAME_ID(1510, "evocation_fangs", "evoker_fangs"),
    SC_RENAME_ID(1510, "evocation_illager", "evoker"),
    SC_RENAME_ID(1510, "eye_of_ender_signal", "eye_of_ender"),
    SC_RENAME_ID(1510, "fireworks_rocket", "firework_rocket"),
    SC_RENAME_ID(1510, "illusion_illager", "illusioner"),
    SC_RENAME_ID(1510, "snowman", "snow_golem"),
    SC_RENAME_ID(1510, "villager_golem", "iron_golem"),
    SC_RENAME_ID(1510, "vindication_illager", "vindicator"),
    SC_RENAME_ID(1510, "xp_bottle", "experience_bottle"),
    SC_RENAME_ID(1510, "xp_orb", "experience_orb"),
    SC_RENAME_ID(1928, "illager_beast", "ravager"),
    SC_RENAME_ID(2509, "zombie_pigman", "zombified_piglin"),
    SC_STEP(4067, "boat chest_boat", split_boat),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "id", SC_NBT_STRING, name_unknown_id),

    SC_STEP(1456, "item_frame", renumber_frame_facing),
    SC_STEP_AT(1460, "painting", "Motive", SC_NBT_STRING, make_identifier),
    SC_RENAME_VALUE(1460, "painting", "Motive", "burningskull", "minecraft:burning_skull"),
    SC_RENAME_VALUE(1460, "painting", "Motive", "donkeykong", "minecraft:donkey_kong"),
    SC_RENAME_VALUE(1460, "painting", "Motive", "skullandroses", "minecraft:skull_and_roses"),
    SC_RENAME_KEY(3090, "painting", "", "Motive", "variant"),
    SC_RENAME_KEY(3090, "painting", "", "Facing", "facing"),

    SC_RENAME_KEY(3683, "tnt", "", "Fuse", "fuse"),
    SC_ADD_DEFAULT(3683, "tnt", "", "block_state", "{Name:'minecraft:tnt'}"),
    SC_RENAME_KEY(4173, "tnt_minecart", "", "TNTFuse", "fuse"),
};

const sc_upgrade_table sc_entity_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(steps)};
