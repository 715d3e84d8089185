// The upgrade of level.dat. What 26.1 moved to files of their own ends up in compounds that have
// those files' names, for the reader of the save to move.
//
// Unverified: no capture has one level.dat both before and after an upgrade. The forms at either
// end are those of real saves, but for the dragon fight and the scheduled events of 26.1.
#include "sim/data/difficulties.h"
#include "sim/data/upgrades/tables.h"

static void convert_trader_uuid(sc_upgrade *upgrade, sc_nbt *level) {
    sc_put_key(level, "WanderingTraderId", sc_take_uuid_text(upgrade, level, "WanderingTraderId"));
}

static void convert_dragon_uuid(sc_upgrade *upgrade, sc_nbt *fight) {
    sc_put_key(fight, "Dragon",
               sc_take_uuid_halves(upgrade, fight, "DragonUUIDMost", "DragonUUIDLeast"));
}

static void convert_viewer_uuid(sc_upgrade *upgrade, sc_nbt *viewer) {
    sc_replace_value(viewer, sc_uuid_of_halves(upgrade, sc_nbt_integer(viewer, "M", 0),
                                               sc_nbt_integer(viewer, "L", 0)));
}

// The End was dimension 1, and nothing else kept anything in DimensionData.
static void move_dragon_fight(sc_upgrade *upgrade, sc_nbt *level) {
    sc_nbt *dimensions = sc_nbt_get_to_edit(level, "DimensionData", SC_NBT_COMPOUND),
           *end = sc_nbt_get_to_edit(dimensions, "1", SC_NBT_COMPOUND);
    if (!end || sc_nbt_child(level, "DragonFight"))
        return;
    sc_nbt *fight = sc_put_key(level, "DragonFight", sc_take_key(end, "DragonFight"));
    sc_position_to_array(upgrade, sc_nbt_child_to_edit(fight, "ExitPortalLocation"));
    if (end->count == 0 && dimensions->count == 1)
        sc_take_key(level, "DimensionData");
}

// A number that moves into a compound, with the type that it has there and its default.
typedef struct {
    const char *old_key, *new_key;
    sc_nbt_type type;
    double absent;
} moved_number;

// Makes the compound only if the level has one of the numbers.
static void gather(sc_upgrade *upgrade, sc_nbt *level, const char *key, const moved_number *moves) {
    sc_nbt *part = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    bool has_any = false;
    for (; moves->old_key; moves++) {
        sc_nbt *number = sc_take_key(level, moves->old_key);
        has_any |= number != NULL;
        if (!sc_nbt_is_number(number))
            number = sc_nbt_new_number(upgrade->arena, moves->type, moves->absent);
        sc_retype_number(upgrade, number, moves->type);
        sc_put_key(part, moves->new_key, number);
    }
    if (has_any)
        sc_put_key(level, key, part);
}

static void gather_border(sc_upgrade *upgrade, sc_nbt *level) {
    static const moved_number moves[] = {
        {"BorderCenterX", "center_x", SC_NBT_DOUBLE, 0},
        {"BorderCenterZ", "center_z", SC_NBT_DOUBLE, 0},
        {"BorderSize", "size", SC_NBT_DOUBLE, 59999968},
        {"BorderSizeLerpTime", "lerp_time", SC_NBT_LONG, 0},
        {"BorderSizeLerpTarget", "lerp_target", SC_NBT_DOUBLE, 0},
        {"BorderSafeZone", "safe_zone", SC_NBT_DOUBLE, 5},
        {"BorderDamagePerBlock", "damage_per_block", SC_NBT_DOUBLE, 0.2},
        {"BorderWarningBlocks", "warning_blocks", SC_NBT_INT, 5},
        {"BorderWarningTime", "warning_time", SC_NBT_INT, 15},
        {0}};
    gather(upgrade, level, "world_border", moves);
}

static void gather_weather(sc_upgrade *upgrade, sc_nbt *level) {
    static const moved_number moves[] = {{"clearWeatherTime", "clear_weather_time", SC_NBT_INT, 0},
                                         {"rainTime", "rain_time", SC_NBT_INT, 0},
                                         {"thunderTime", "thunder_time", SC_NBT_INT, 0},
                                         {"raining", "raining", SC_NBT_BYTE, 0},
                                         {"thundering", "thundering", SC_NBT_BYTE, 0},
                                         {0}};
    gather(upgrade, level, "weather", moves);
}

static void gather_trader(sc_upgrade *upgrade, sc_nbt *level) {
    static const moved_number moves[] = {
        {"WanderingTraderSpawnDelay", "spawn_delay", SC_NBT_INT, 24000},
        {"WanderingTraderSpawnChance", "spawn_chance", SC_NBT_INT, 25},
        {0}};
    gather(upgrade, level, "wandering_trader", moves);
}

static void gather_spawn(sc_upgrade *upgrade, sc_nbt *level) {
    sc_nbt *pos = sc_take_position(upgrade, level, "SpawnX", "SpawnY", "SpawnZ");
    if (!pos)
        return;
    sc_nbt *spawn = sc_put_key(
        level, "spawn",
        sc_constant_tag(upgrade, "{dimension:'minecraft:overworld',yaw:0.0f,pitch:0.0f}"));
    sc_put_key(spawn, "pos", pos);
    sc_put_key(spawn, "yaw", sc_take_typed(level, "SpawnAngle", SC_NBT_FLOAT));
}

// A world that is too old to have a DayTime has run its clock for as long as the game.
static void make_clock(sc_upgrade *upgrade, sc_nbt *level) {
    int64_t ticks = sc_nbt_integer(level, "DayTime", sc_nbt_integer(level, "Time", 0));
    if (!sc_take_key(level, "DayTime") && ticks == 0)
        return;
    sc_nbt *clocks = sc_ensure_key(upgrade, level, "world_clocks", SC_NBT_COMPOUND);
    sc_put_integer(upgrade, sc_ensure_key(upgrade, clocks, "minecraft:overworld", SC_NBT_COMPOUND),
                   "total_ticks", SC_NBT_LONG, ticks);
}

static void gather_difficulty(sc_upgrade *upgrade, sc_nbt *level) {
    static const moved_number moves[] = {
        {"Difficulty", "difficulty", SC_NBT_INT, SC_NORMAL_DIFFICULTY},
        {"hardcore", "hardcore", SC_NBT_BYTE, 0},
        {"DifficultyLocked", "locked", SC_NBT_BYTE, 0},
        {0}};
    gather(upgrade, level, "difficulty_settings", moves);
    sc_nbt *settings = sc_nbt_child_to_edit(level, "difficulty_settings");
    const sc_nbt *number = sc_nbt_get(settings, "difficulty", SC_NBT_INT);
    if (number)
        sc_put_string(upgrade, settings, "difficulty",
                      sc_difficulty_names[(uint64_t)number->integer % SC_DIFFICULTIES]);
}

static void convert_respawning(sc_upgrade *upgrade, sc_nbt *fight) {
    if (sc_nbt_integer(fight, "IsRespawning", 0))
        sc_put_string(upgrade, fight, "respawn_stage", "start");
    sc_take_key(fight, "IsRespawning");
    if (!sc_nbt_child(fight, "respawn_time"))
        sc_put_integer(upgrade, fight, "respawn_time", SC_NBT_INT, 0);
}

static const sc_upgrade_step steps[] = {
    SC_STEP(2514, NULL, convert_trader_uuid),
    SC_STEP_AT(2514, NULL, "DimensionData.*.DragonFight", SC_NBT_COMPOUND, convert_dragon_uuid),
    SC_STEP_AT(2514, NULL, "CustomBossEvents.*.Players.*", SC_NBT_COMPOUND, convert_viewer_uuid),
    SC_STEP(3459, NULL, move_dragon_fight),
    SC_STEP(4544, NULL, gather_border),
    SC_STEP(4548, NULL, gather_spawn),
    SC_STEP(4766, NULL, make_clock),
    SC_STEP(4771, NULL, gather_difficulty),
    SC_STEP(4771, NULL, gather_weather),
    SC_STEP(4771, NULL, gather_trader),
    SC_REMOVE_KEY(4771, NULL, "", "WanderingTraderId"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "NeedsStateScanning", "needs_state_scanning"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "DragonKilled", "dragon_killed"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "PreviouslyKilled", "previously_killed"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "Dragon", "dragon_uuid"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "ExitPortalLocation", "exit_portal_location"),
    SC_RENAME_KEY(4771, NULL, "DragonFight", "Gateways", "gateways"),
    SC_STEP_AT(4771, NULL, "DragonFight", SC_NBT_COMPOUND, convert_respawning),
    SC_RENAME_KEY(4771, NULL, "", "DragonFight", "ender_dragon_fight"),
    SC_RENAME_KEY(4771, NULL, "ScheduledEvents.*.Callback", "Type", "type"),
    SC_RENAME_KEY(4771, NULL, "ScheduledEvents.*.Callback", "Name", "id"),
    SC_RENAME_KEY(4771, NULL, "ScheduledEvents.*", "Callback", "callback"),
    SC_RENAME_KEY(4771, NULL, "ScheduledEvents.*", "Name", "id"),
    SC_RENAME_KEY(4771, NULL, "ScheduledEvents.*", "TriggerTime", "trigger_time"),
    SC_MOVE_KEY(4771, NULL, "ScheduledEvents", "scheduled_events.events"),
    SC_RENAME_KEY(4771, NULL, "", "CustomBossEvents", "custom_boss_events"),
    SC_RENAME_KEY(4771, NULL, "WorldGenSettings", "generate_features", "generate_structures"),
    SC_RENAME_KEY(4771, NULL, "", "WorldGenSettings", "world_gen_settings"),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST(SC_DATA_PLAYER, NULL, "Player"),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "CustomBossEvents.*.Name", 0, 4771),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "custom_boss_events.*.Name", 4771, 0),
};

const sc_upgrade_table sc_level_upgrades = {
    .kind = SC_DATA_LEVEL, SC_STEPS(steps), SC_NESTS(nests)};
