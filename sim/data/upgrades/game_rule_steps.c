// Game rules were strings under names in camel case, until they got ids and types. A rule that the
// game does not know, such as a mod's, stays as it was.
#include "sim/data/upgrades/game_rule_steps.h"

#include "sim/data/upgrades/tables.h"

// The rules whose ids are not just their old names in snake case.
static const struct {
    const char *old_name;
    sc_game_rule rule;
} renamed[] = {
    {"announceAdvancements", SC_RULE_SHOW_ADVANCEMENT_MESSAGES},
    {"commandBlocksEnabled", SC_RULE_COMMAND_BLOCKS_WORK},
    {"commandModificationBlockLimit", SC_RULE_MAX_BLOCK_MODIFICATIONS},
    {"disableElytraMovementCheck", SC_RULE_ELYTRA_MOVEMENT_CHECK},
    {"disablePlayerMovementCheck", SC_RULE_PLAYER_MOVEMENT_CHECK},
    {"disableRaids", SC_RULE_RAIDS},
    {"doDaylightCycle", SC_RULE_ADVANCE_TIME},
    {"doEntityDrops", SC_RULE_ENTITY_DROPS},
    {"doImmediateRespawn", SC_RULE_IMMEDIATE_RESPAWN},
    {"doInsomnia", SC_RULE_SPAWN_PHANTOMS},
    {"doLimitedCrafting", SC_RULE_LIMITED_CRAFTING},
    {"doMobLoot", SC_RULE_MOB_DROPS},
    {"doMobSpawning", SC_RULE_SPAWN_MOBS},
    {"doPatrolSpawning", SC_RULE_SPAWN_PATROLS},
    {"doTileDrops", SC_RULE_BLOCK_DROPS},
    {"doTraderSpawning", SC_RULE_SPAWN_WANDERING_TRADERS},
    {"doVinesSpread", SC_RULE_SPREAD_VINES},
    {"doWardenSpawning", SC_RULE_SPAWN_WARDENS},
    {"doWeatherCycle", SC_RULE_ADVANCE_WEATHER},
    {"enableCommandBlocks", SC_RULE_COMMAND_BLOCKS_WORK},
    {"maxCommandChainLength", SC_RULE_MAX_COMMAND_SEQUENCE_LENGTH},
    {"maxCommandForkCount", SC_RULE_MAX_COMMAND_FORKS},
    {"minecartMaxSpeed", SC_RULE_MAX_MINECART_SPEED},
    {"naturalRegeneration", SC_RULE_NATURAL_HEALTH_REGENERATION},
    {"snowAccumulationHeight", SC_RULE_MAX_SNOW_ACCUMULATION_HEIGHT},
    {"spawnRadius", SC_RULE_RESPAWN_RADIUS},
    {"spawnerBlocksEnabled", SC_RULE_SPAWNER_BLOCKS_WORK},
};

static bool equal_ignoring_underscores(const char *typed, const char *name) {
    for (; *name; name++) {
        if (*name == '_' && *typed != '_')
            continue;
        if (g_ascii_tolower(*typed++) != *name)
            return false;
    }
    return *typed == '\0';
}

int sc_find_game_rule(const char *name, bool *is_inverted) {
    *is_inverted = g_str_has_prefix(name, "disable");
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        if (equal_ignoring_underscores(name, sc_game_rules[rule].name))
            return rule;
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
        if (strcmp(name, renamed[i].old_name) == 0)
            return (int)renamed[i].rule;
    return -1;
}

int32_t sc_clamp_game_rule(sc_game_rule rule, int64_t value) {
    enum { DEEPEST_SNOW = 8 };
    if (sc_game_rules[rule].is_boolean)
        return value != 0;
    switch (rule) {
    case SC_RULE_FIRE_SPREAD_RADIUS_AROUND_PLAYER: return (int32_t)CLAMP(value, -1, INT32_MAX);
    case SC_RULE_MAX_BLOCK_MODIFICATIONS: return (int32_t)CLAMP(value, 1, INT32_MAX);
    case SC_RULE_MAX_SNOW_ACCUMULATION_HEIGHT: return (int32_t)CLAMP(value, 0, DEEPEST_SNOW);
    default: return (int32_t)CLAMP(value, 0, INT32_MAX);
    }
}

static bool is_true(const char *text) {
    return g_ascii_strcasecmp(text, "true") == 0;
}

// Returns NULL if the text is not the number that the rule needs.
static sc_nbt *typed_value(sc_upgrade *upgrade, sc_game_rule rule, bool is_inverted,
                           const char *text) {
    if (sc_game_rules[rule].is_boolean)
        return sc_nbt_new_integer(upgrade->arena, SC_NBT_BYTE, is_true(text) != is_inverted);
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, INT32_MIN, INT32_MAX, &number, NULL))
        return NULL;
    return sc_nbt_new_integer(upgrade->arena, SC_NBT_INT, sc_clamp_game_rule(rule, number));
}

// Two rules for fire became one radius, in which 0 is nowhere and -1 is anywhere.
static void convert_fire(sc_upgrade *upgrade, sc_nbt *rules) {
    int32_t radius = sc_game_rules[SC_RULE_FIRE_SPREAD_RADIUS_AROUND_PLAYER].default_value;
    if (!is_true(sc_nbt_text(rules, "doFireTick", "true")))
        radius = 0;
    else if (is_true(sc_nbt_text(rules, "allowFireTicksAwayFromPlayer", "false")))
        radius = -1;
    sc_put_integer(upgrade, rules, "minecraft:fire_spread_radius_around_player", SC_NBT_INT,
                   radius);
}

static void convert_rules(sc_upgrade *upgrade, sc_nbt *rules) {
    bool is_done[SC_RULE_COUNT] = {0};
    SC_NBT_EACH_TO_EDIT (tag, rules) {
        bool is_inverted;
        int rule = tag->type == SC_NBT_STRING ? sc_find_game_rule(tag->name, &is_inverted) : -1;
        if (rule < 0 || is_done[rule])
            continue;
        const sc_nbt *value = typed_value(upgrade, (sc_game_rule)rule, is_inverted, tag->text);
        if (!value) {
            sc_upgrade_note_unknown(upgrade, "a value of the game rule %s that is not a number",
                                    sc_game_rules[rule].name);
            continue;
        }
        is_done[rule] = true;
        sc_replace_value(tag, value);
        tag->name = sc_upgrade_format(upgrade, "minecraft:%s", sc_game_rules[rule].name);
    }
}

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(4658, NULL, "GameRules", SC_NBT_COMPOUND, convert_fire),
    SC_REMOVE_KEY(4658, NULL, "GameRules", "doFireTick"),
    SC_REMOVE_KEY(4658, NULL, "GameRules", "allowFireTicksAwayFromPlayer"),
    SC_REMOVE_KEY(4658, NULL, "GameRules", "spawnChunkRadius"),
    SC_REMOVE_KEY(4658, NULL, "GameRules", "entitiesWithPassengersCanUsePortals"),
    SC_REMOVE_KEY(4658, NULL, "GameRules", "gameLoopFunction"),
    SC_STEP_AT(4658, NULL, "GameRules", SC_NBT_COMPOUND, convert_rules),
    SC_RENAME_KEY(4658, NULL, "", "GameRules", "game_rules"),
};

const sc_upgrade_table sc_game_rule_upgrades = {.kind = SC_DATA_LEVEL, SC_STEPS(steps)};
