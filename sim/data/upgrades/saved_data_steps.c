// The upgrade of the saved data that simctl reads: the scoreboard, tickets, random sequences, raids
// and the world border.
//
// Unverified: no capture has any of these files in an old form.
#include "sim/data/document.h"
#include "sim/data/upgrades/tables.h"

// A name that was plain text becomes a text component, which was JSON then.
static void quote_name(sc_upgrade *upgrade, sc_nbt *name) {
    g_autoptr(cJSON) json = cJSON_CreateString(name->text);
    char *quoted = cJSON_PrintUnformatted(json);
    name->text = sc_arena_text(upgrade->arena, quoted);
    cJSON_free(quoted);
}

static void name_display_slots(sc_upgrade *upgrade, sc_nbt *slots) {
    static const char *const plain[] = {"list", "sidebar", "below_name"};
    static const char *const colours[] = {"black",     "dark_blue",    "dark_green", "dark_aqua",
                                          "dark_red",  "dark_purple",  "gold",       "gray",
                                          "dark_gray", "blue",         "green",      "aqua",
                                          "red",       "light_purple", "yellow",     "white"};
    enum { PLAIN = G_N_ELEMENTS(plain) };
    for (size_t i = 0; i < PLAIN + G_N_ELEMENTS(colours); i++) {
        const char *name = i < PLAIN
                               ? plain[i]
                               : sc_upgrade_format(upgrade, "sidebar.team.%s", colours[i - PLAIN]);
        sc_rename_key(slots, sc_upgrade_format(upgrade, "slot_%zu", i), name);
    }
}

// A statistic such as minecraft.mined:minecraft.grass follows the renames of its block or item.
static void enter_criterion(sc_upgrade *upgrade, sc_nbt *criterion, sc_version_span span) {
    if (criterion->type != SC_NBT_STRING)
        return;
    g_auto(GStrv) parts = g_strsplit(criterion->text, ":minecraft.", 2);
    if (g_strv_length(parts) < 2 || !g_str_has_prefix(parts[0], "minecraft."))
        return;
    const char *type = parts[0] + strlen("minecraft.");
    if (!sc_id_is_among(type, "mined crafted used broken picked_up dropped"))
        return;
    sc_nbt *name = sc_nbt_new_id(upgrade->arena, parts[1]);
    sc_upgrade_across(upgrade, strcmp(type, "mined") == 0 ? SC_DATA_BLOCK_NAME : SC_DATA_ITEM_NAME,
                      name, span);
    g_autofree char *dotted = g_strdelimit(g_strdup(name->text), ":", '.');
    criterion->text = sc_upgrade_format(upgrade, "%s:%s", parts[0], dotted);
}

static void wrap_sequences(sc_upgrade *upgrade, sc_nbt *data) {
    sc_wrap_value(upgrade, data, "sequences");
    sc_put_integer(upgrade, data, "salt", SC_NBT_INT, 0);
}

static void make_tickets(sc_upgrade *upgrade, sc_nbt *data) {
    const sc_nbt *forced = sc_take_typed(data, "Forced", SC_NBT_LONG_ARRAY);
    if (!forced)
        return;
    const sc_nbt *blank = sc_constant_tag(upgrade, "{type:'minecraft:forced',level:31}");
    sc_nbt *tickets = sc_ensure_key(upgrade, data, "tickets", SC_NBT_LIST);
    for (size_t i = forced->count; i-- > 0;)
        sc_put_integer(upgrade, sc_nbt_prepend(tickets, sc_nbt_copy(upgrade->arena, blank)),
                       "chunk_pos", SC_NBT_LONG, sc_nbt_element(forced, i));
}

// The long has x in its low half, and z in its high half.
static void unpack_chunk_pos(sc_upgrade *upgrade, sc_nbt *pos) {
    const int64_t halves[] = {(int32_t)pos->integer, pos->integer >> 32};
    sc_replace_value(pos, sc_nbt_new_array(upgrade->arena, SC_NBT_INT_ARRAY, halves, 2));
}

static void convert_hero_uuid(sc_upgrade *upgrade, sc_nbt *hero) {
    sc_replace_value(hero, sc_uuid_of_halves(upgrade, sc_nbt_integer(hero, "UUIDMost", 0),
                                             sc_nbt_integer(hero, "UUIDLeast", 0)));
}

static void rename_raid_keys(sc_upgrade *upgrade, sc_nbt *raid) {
    static const char *const keys[][2] = {{"Id", "id"},
                                          {"Started", "started"},
                                          {"Active", "active"},
                                          {"TicksActive", "ticks_active"},
                                          {"BadOmenLevel", "raid_omen_level"},
                                          {"GroupsSpawned", "groups_spawned"},
                                          {"PreRaidTicks", "cooldown_ticks"},
                                          {"PostRaidTicks", "post_raid_ticks"},
                                          {"TotalHealth", "total_health"},
                                          {"NumGroups", "group_count"},
                                          {"Status", "status"},
                                          {"HeroesOfTheVillage", "heroes_of_the_village"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        sc_rename_key(raid, keys[i][0], keys[i][1]);
    sc_put_key(raid, "center", sc_take_position(upgrade, raid, "CX", "CY", "CZ"));
}

static void seconds_to_ticks(sc_upgrade *upgrade, sc_nbt *time) {
    enum { SECOND_TICKS = 20 };
    time->integer = (int32_t)(time->integer * SECOND_TICKS);
}

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(1514, "scoreboard", "data.Objectives.*.DisplayName", SC_NBT_STRING, quote_name),
    SC_STEP_AT(1514, "scoreboard", "data.Teams.*.DisplayName", SC_NBT_STRING, quote_name),
    SC_RENAME_VALUE(2710, "scoreboard", "data.Objectives.*.CriteriaName",
                    "minecraft.custom:minecraft.play_one_minute",
                    "minecraft.custom:minecraft.play_time"),
    SC_STEP_AT(3566, "scoreboard", "data.DisplaySlots", SC_NBT_COMPOUND, name_display_slots),
    SC_STEP_AT(3565, "random_sequences", "data", SC_NBT_COMPOUND, wrap_sequences),
    SC_STEP_AT(4297, "chunk_tickets", "data", SC_NBT_COMPOUND, make_tickets),
    SC_STEP_AT(4309, "chunk_tickets", "data.tickets.*.chunk_pos", SC_NBT_LONG, unpack_chunk_pos),
    SC_STEP_AT(2514, "raids", "data.Raids.*.HeroesOfTheVillage.*", SC_NBT_COMPOUND,
               convert_hero_uuid),
    SC_STEP_AT(4309, "raids", "data.Raids.*", SC_NBT_COMPOUND, rename_raid_keys),
    SC_RENAME_KEY(4309, "raids", "data", "Raids", "raids"),
    SC_RENAME_KEY(4309, "raids", "data", "Tick", "tick"),
    SC_RENAME_KEY(4309, "raids", "data", "NextAvailableID", "next_id"),
    SC_STEP_AT(4657, "world_border", "data.warning_time", SC_NBT_INT, seconds_to_ticks),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST_BETWEEN(SC_DATA_TEXT, "scoreboard", "data.Objectives.*.DisplayName", 1514, 0),
    SC_NEST(SC_DATA_TEXT, "scoreboard", "data.Objectives.*.format.value"),
    SC_NEST(SC_DATA_TEXT, "scoreboard", "data.PlayerScores.*.display"),
    SC_NEST(SC_DATA_TEXT, "scoreboard", "data.PlayerScores.*.format.value"),
    SC_NEST_BETWEEN(SC_DATA_TEXT, "scoreboard", "data.Teams.*.DisplayName", 1514, 0),
    SC_NEST(SC_DATA_TEXT, "scoreboard", "data.Teams.*.MemberNamePrefix"),
    SC_NEST(SC_DATA_TEXT, "scoreboard", "data.Teams.*.MemberNameSuffix"),
    {.kind = SC_DATA_ITEM_NAME,
     .ids = "scoreboard",
     .path = "data.Objectives.*.CriteriaName",
     .enter = enter_criterion},
};

const sc_upgrade_table sc_saved_data_upgrades = {
    .kind = SC_DATA_SAVED_DATA, SC_STEPS(steps), SC_NESTS(nests)};
