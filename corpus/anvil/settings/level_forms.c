#include "corpus/anvil/settings/level_forms.h"

#include "sim/data/difficulties.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/edits.h"

// "version" marks the Anvil format, and a GameType of 1 is creative. While `initialized` is 0, the
// game looks for a spawn when it opens the world.
static const char new_level[] =
    "{Data:{version:19133,LevelName:simctl,LastPlayed:0L,ServerBrands:[simctl],WasModded:1b,"
    "GameType:1,allowCommands:0b,Difficulty:2b,DifficultyLocked:0b,hardcore:0b,initialized:0b,"
    "spawn:{dimension:'minecraft:overworld',pos:[I;0,64,0],yaw:0.0f,pitch:0.0f},"
    "Time:0L,DayTime:0L,clearWeatherTime:0,rainTime:0,thunderTime:0,raining:0b,thundering:0b,"
    "DataPacks:{Enabled:[vanilla],Disabled:[]}}}";

static void name_version(sc_upgrade *upgrade, sc_nbt *level) {
    sc_stamp_data_version(upgrade, level);
    sc_nbt *version = sc_ensure_key(upgrade, level, "Version", SC_NBT_COMPOUND);
    sc_put_integer(upgrade, version, "Id", SC_NBT_INT, upgrade->game->data_version);
    sc_put_string(upgrade, version, "Name", upgrade->game->name);
    sc_put_string(upgrade, version, "Series", "main");
    sc_put_integer(upgrade, version, "Snapshot", SC_NBT_BYTE, 0);
}

sc_nbt *sc_new_level_root(sc_arena *arena) {
    sc_upgrade upgrade = {.arena = arena, .game = &sc_games[0]};
    sc_nbt *root = sc_constant_tag(&upgrade, new_level);
    name_version(&upgrade, root->first);
    return root;
}

void sc_upgrade_level(sc_upgrade *upgrade, sc_nbt *level) {
    sc_upgrade_tag(upgrade, SC_DATA_LEVEL, level);
    name_version(upgrade, level);
}

// One border served every dimension, and its centre was scaled as a portal's position is.
static void add_borders(sc_arena *arena, const sc_nbt *border, sc_level_parts *parts) {
    static const struct {
        const char *name;
        double scale;
    } dimensions[] = {
        {"minecraft:overworld", 1}, {"minecraft:the_nether", 8}, {"minecraft:the_end", 1}};
    static const char *const axes[] = {"center_x", "center_z"};
    for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++) {
        sc_nbt *own = sc_nbt_copy(arena, border);
        for (size_t axis = 0; axis < G_N_ELEMENTS(axes); axis++) {
            double centre = sc_nbt_real(border, axes[axis], 0) / dimensions[i].scale;
            sc_nbt_set(own, axes[axis], sc_nbt_new_number(arena, SC_NBT_DOUBLE, centre));
        }
        SC_PUSH(*parts, (sc_level_part){dimensions[i].name, "minecraft:world_border", own});
    }
}

sc_level_parts sc_take_level_parts(sc_arena *arena, sc_nbt *level) {
    static const sc_level_part known[] = {
        {.id = "minecraft:custom_boss_events"},
        {.id = "minecraft:game_rules"},
        {.id = "minecraft:scheduled_events"},
        {.id = "minecraft:wandering_trader"},
        {.id = "minecraft:weather"},
        {.id = "minecraft:world_clocks"},
        {.id = "minecraft:world_gen_settings"},
        {"minecraft:the_end", .id = "minecraft:ender_dragon_fight"}};
    sc_level_parts parts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        sc_level_part part = known[i];
        part.tag = sc_take_typed(level, sc_short_name(part.id), SC_NBT_COMPOUND);
        if (part.tag)
            SC_PUSH(parts, part);
    }
    const sc_nbt *border = sc_take_typed(level, "world_border", SC_NBT_COMPOUND);
    if (border)
        add_borders(arena, border, &parts);
    return parts;
}

static sc_nbt *put_copy(sc_arena *arena, sc_nbt *level, const char *key, const sc_nbt *tag) {
    return sc_put_key(level, key, sc_nbt_copy(arena, tag));
}

bool sc_put_part_in_old_level(sc_arena *arena, sc_nbt *level, const char *id, const sc_nbt *part) {
    static const char *const weather_keys[][2] = {{"clearWeatherTime", "clear_weather_time"},
                                                  {"rainTime", "rain_time"},
                                                  {"thunderTime", "thunder_time"},
                                                  {"raining", "raining"},
                                                  {"thundering", "thundering"}};
    if (sc_names_vanilla(id, "weather")) {
        for (size_t i = 0; i < G_N_ELEMENTS(weather_keys); i++)
            put_copy(arena, level, weather_keys[i][0], sc_nbt_child(part, weather_keys[i][1]));
    } else if (sc_names_vanilla(id, "world_clocks")) {
        put_copy(arena, level, "DayTime",
                 sc_nbt_child(sc_nbt_child(part, "minecraft:overworld"), "total_ticks"));
    } else if (sc_names_vanilla(id, "world_gen_settings")) {
        sc_rename_key(put_copy(arena, level, "WorldGenSettings", part), "generate_structures",
                      "generate_features");
    } else if (sc_names_vanilla(id, "game_rules")) {
        put_copy(arena, level, "game_rules", part);
    } else {
        return false;
    }
    return true;
}

void sc_put_keys_in_old_level(sc_arena *arena, sc_nbt *level, const sc_nbt *changed,
                              const sc_nbt *unchanged) {
    static const char *const same_keys[] = {
        "Time", "GameType", "spawn", "initialized", "LevelName", "DataPacks", "enabled_features"};
    for (size_t i = 0; i < G_N_ELEMENTS(same_keys); i++) {
        const sc_nbt *tag = sc_nbt_child(changed, same_keys[i]);
        if (!sc_nbt_equal(tag, sc_nbt_child(unchanged, same_keys[i])))
            put_copy(arena, level, same_keys[i], tag);
    }
    const sc_nbt *settings = sc_nbt_child(changed, "difficulty_settings");
    int number =
        sc_find_name(sc_nbt_text(settings, "difficulty", ""), sc_difficulty_names, SC_DIFFICULTIES);
    if (number >= 0 && !sc_nbt_equal(settings, sc_nbt_child(unchanged, "difficulty_settings")))
        sc_nbt_set(level, "Difficulty", sc_nbt_new_integer(arena, SC_NBT_BYTE, number));
}
