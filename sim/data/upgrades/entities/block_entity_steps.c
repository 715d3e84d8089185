// The upgrade of the block entities that have no file of their own.
//
// Unverified: captures check only a few of these steps, which docs/upgrades.md names.
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

// A furnace counted what it had cooked under the keys RecipeLocation0, RecipeAmount0 and so on.
static void gather_recipes_used(sc_upgrade *upgrade, sc_nbt *furnace) {
    enum { MAX_RECIPES = 512 }; // finding each key takes linear time
    int64_t count = sc_nbt_integer(furnace, "RecipesUsedSize", 0);
    if (count > MAX_RECIPES) {
        sc_upgrade_note_unknown(upgrade, "an old furnace that used over %d recipes", MAX_RECIPES);
        return;
    }
    sc_take_key(furnace, "RecipesUsedSize");
    sc_nbt *used = sc_ensure_key(upgrade, furnace, "RecipesUsed", SC_NBT_COMPOUND);
    for (int i = 0; i < count; i++) {
        g_autofree char *name_key = g_strdup_printf("RecipeLocation%d", i);
        g_autofree char *amount_key = g_strdup_printf("RecipeAmount%d", i);
        const sc_nbt *name = sc_take_typed(furnace, name_key, SC_NBT_STRING);
        if (name)
            sc_put_key(used, name->text, sc_take_key(furnace, amount_key));
    }
}

// How long the fuel would burn was not saved, so the flame starts full again.
static void copy_time_lit(sc_upgrade *upgrade, sc_nbt *furnace) {
    sc_put_key(furnace, "lit_total_time",
               sc_nbt_copy(upgrade->arena, sc_nbt_child(furnace, "lit_time_remaining")));
}

// A jigsaw joined others of its own type. It now has a name, and the name that it looks for.
static void split_attachment_type(sc_upgrade *upgrade, sc_nbt *jigsaw) {
    const char *type = sc_nbt_text(jigsaw, "attachement_type", "minecraft:empty");
    sc_take_key(jigsaw, "attachement_type");
    sc_put_string(upgrade, jigsaw, "name", type);
    sc_put_string(upgrade, jigsaw, "target", type);
}

static void name_beacon_effects(sc_upgrade *upgrade, sc_nbt *beacon) {
    sc_name_effect(upgrade, beacon, "Primary", "primary_effect");
    sc_name_effect(upgrade, beacon, "Secondary", "secondary_effect");
}

// ExtraType is the name of an owner who was still to be looked up.
static void make_profile(sc_upgrade *upgrade, sc_nbt *skull) {
    sc_nbt *name = sc_take_key(skull, "ExtraType"), *owner = sc_take_key(skull, "SkullOwner");
    sc_owner_to_profile(upgrade, sc_put_key(skull, "profile", owner ? owner : name));
}

static void drop_empty_find(sc_upgrade *upgrade, sc_nbt *brushable_block) {
    if (sc_is_empty_stack(sc_nbt_child(brushable_block, "item")))
        sc_take_key(brushable_block, "item");
}

// A jukebox counted its own ticks, and noted the count at which its record began.
static void count_ticks_played(sc_upgrade *upgrade, sc_nbt *jukebox) {
    int64_t played = (int64_t)((uint64_t)sc_nbt_integer(jukebox, "TickCount", 0) -
                               (uint64_t)sc_nbt_integer(jukebox, "RecordStartTick", 0));
    if (played > 0)
        sc_put_integer(upgrade, jukebox, "ticks_since_song_started", SC_NBT_LONG, played);
}

// A chunk that is not finished has "DUMMY" for a block entity that is still to be made. A mod's
// block entity is not named here, but by the level when something touches its block.
static void name_unknown_id(sc_upgrade *upgrade, sc_nbt *id) {
    const char *name = sc_short_name(id->text);
    if (strchr(name, ':') || g_str_equal(name, "DUMMY"))
        return;
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (g_strcmp0(sc_block_entity_type(sc_default_state((sc_block)block)), name) == 0)
            return;
    sc_upgrade_note_unknown(upgrade, "the old block entity %s", id->text);
}

#define FURNACES "furnace blast_furnace smoker"
#define EVENT(old, new)                                                                            \
    SC_RENAME_VALUE(3084, "sculk_*", "listener.event.game_event", old, "minecraft:" new)

static const sc_upgrade_step steps[] = {
    SC_ADD_DEFAULT(1500, "DUMMY", "", "keepPacked", "1b"),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "id", SC_NBT_STRING, name_unknown_id),
    SC_RENAME_VALUE(1914, "chest", "LootTable", "chests/village_blacksmith",
                    "minecraft:chests/village/village_weaponsmith"),
    SC_STEP(3568, "beacon", name_beacon_effects),
    SC_STEP(3820, "skull", make_profile),
    SC_STEP(3945, "jukebox", count_ticks_played),
    SC_REMOVE_KEY(3945, "jukebox", "", "IsPlaying RecordStartTick TickCount"),

    SC_STEP(2501, FURNACES, gather_recipes_used),
    SC_RENAME_KEY(4181, FURNACES, "", "BurnTime", "lit_time_remaining"),
    SC_RENAME_KEY(4181, FURNACES, "", "CookTime", "cooking_time_spent"),
    SC_RENAME_KEY(4181, FURNACES, "", "CookTimeTotal", "cooking_total_time"),
    SC_STEP(4181, FURNACES, copy_time_lit),

    SC_STEP(2518, "jigsaw", split_attachment_type),
    SC_RENAME_KEY(2518, "jigsaw", "", "target_pool", "pool"),
    SC_ADD_DEFAULT(2518, "jigsaw", "", "pool", "'minecraft:empty'"),

    EVENT("block_press", "block_activate"),
    EVENT("block_switch", "block_activate"),
    EVENT("block_unpress", "block_deactivate"),
    EVENT("block_unswitch", "block_deactivate"),
    EVENT("drinking_finish", "drink"),
    EVENT("elytra_free_fall", "elytra_glide"),
    EVENT("entity_damaged", "entity_damage"),
    EVENT("entity_dying", "entity_die"),
    EVENT("entity_killed", "entity_die"),
    EVENT("mob_interact", "entity_interact"),
    EVENT("ravager_roar", "entity_roar"),
    EVENT("ring_bell", "block_change"),
    EVENT("shulker_close", "container_close"),
    EVENT("shulker_open", "container_open"),
    EVENT("wolf_shaking", "entity_shake"),

    SC_RENAME_ID(3438, "suspicious_sand", "brushable_block"),
    SC_RENAME_KEY(3438, "brushable_block", "", "loot_table", "LootTable"),
    SC_RENAME_KEY(3438, "brushable_block", "", "loot_table_seed", "LootTableSeed"),
    SC_STEP(3833, "brushable_block", drop_empty_find),
    SC_RENAME_KEY(3448, "decorated_pot", "", "shards", "sherds"),
    SC_STEP_AT(4996, "decorated_pot", "sherds", SC_NBT_LIST, sc_sherds_to_sides),

    SC_RENAME_KEY(3818, "beehive", "", "Bees", "bees"),
    SC_RENAME_KEY(3818, "beehive", "bees.*", "EntityData", "entity_data"),
    SC_RENAME_KEY(3818, "beehive", "bees.*", "MinOccupationTicks", "min_ticks_in_hive"),
    SC_RENAME_KEY(3818, "beehive", "bees.*", "TicksInHive", "ticks_in_hive"),

    // Unverified: the snapshots that made these changes are not known, so each row has the release.
    // None of them alters what is already in its new form.
    SC_RETYPE(4325, "brushable_block", "hit_direction", SC_NBT_BYTE),
    SC_RETYPE(4325, "piston", "facing", SC_NBT_BYTE),
    SC_RETYPE(5023, FURNACES, "cooking_time_spent", SC_NBT_INT),
    SC_RETYPE(5023, FURNACES, "cooking_total_time", SC_NBT_INT),
    SC_RETYPE(5023, FURNACES, "lit_time_remaining", SC_NBT_INT),
    SC_RETYPE(5023, FURNACES, "lit_total_time", SC_NBT_INT),
    SC_RETYPE(5023, "brewing_stand", "BrewTime", SC_NBT_INT),
    SC_RETYPE(5023, "brewing_stand", "Fuel", SC_NBT_INT),
};

const sc_upgrade_table sc_block_entity_upgrades = {.kind = SC_DATA_BLOCK_ENTITY, SC_STEPS(steps)};
