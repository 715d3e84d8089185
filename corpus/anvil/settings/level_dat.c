#include "corpus/anvil/settings/level_dat.h"

#include "corpus/anvil/settings/dat_file.h"
#include "corpus/anvil/settings/generation_settings.h"
#include "corpus/anvil/settings/settings_json.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/random.h"
#include "sim/data/game_rules.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_tables.h"

#define RULES "minecraft:game_rules"

// The value of "GameType" in level.dat.
enum { CREATIVE = 1 };

bool sc_has_level_dat(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "level.dat", NULL);
    sc_error ignored = {0};
    g_autoptr(GString) packed = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                    ? sc_read_file(path, SC_MAX_CHUNK_BYTES, &ignored)
                                    : NULL;
    sc_arena arena = {0};
    bool has_data =
        packed && sc_nbt_get(sc_dat_parse(&arena, (uint8_t *)packed->str, packed->len, &ignored),
                             "Data", SC_NBT_COMPOUND);
    sc_arena_free(&arena);
    return has_data;
}

// Adds `text` unless it is NULL, with anything that is not UTF-8 replaced.
static void add_valid_text(cJSON *object, const char *key, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        cJSON_AddStringToObject(object, key, valid);
}

// Adds the fields of simctl.json, but does not override what the game's own files said.
static void add_own_provenance(const sc_save_files *files, cJSON *provenance, sc_error *error) {
    g_autofree char *path = sc_save_file_path(files, SC_PROVENANCE_FILE);
    g_autoptr(GBytes) bytes = sc_save_file_read(files, SC_PROVENANCE_FILE, error);
    g_autoptr(GString) text =
        bytes ? g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes))
              : NULL;
    g_autoptr(cJSON) own = text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
    const cJSON *fields = cJSON_IsObject(own) ? own : NULL, *field;
    cJSON_ArrayForEach (field, fields) {
        if (!sc_json_get(provenance, field->string))
            cJSON_AddItemToObject(provenance, field->string, cJSON_Duplicate(field, true));
    }
}

// Adds how long the world has run, and what its players are allowed to do.
static void add_play(const sc_nbt *level, cJSON *provenance) {
    if (!level)
        return;
    cJSON_AddNumberToObject(provenance, "game_time", (double)sc_nbt_integer(level, "Time", 0));
    cJSON_AddBoolToObject(provenance, "creative", sc_nbt_integer(level, "GameType", 0) == CREATIVE);
    cJSON_AddBoolToObject(provenance, "allow_commands", sc_nbt_integer(level, "allowCommands", 0));
}

// Returns the name of the version that last saved the world, or NULL. The DataVersion decides, but
// the name beside it is kept if it agrees, since it also tells the hotfix.
static const char *version_name(const sc_nbt *level) {
    const sc_nbt *version = sc_nbt_get(level, "Version", SC_NBT_COMPOUND);
    const char *name = sc_nbt_text(version, "Name", NULL);
    const sc_game *game = sc_game_of_data_version(
        sc_nbt_integer(level, "DataVersion", sc_nbt_integer(version, "Id", 0)));
    if (game && (!name || sc_game_named(name, &(sc_error){0}) != game))
        return game->name;
    return name;
}

bool sc_level_dat_read(const sc_save_files *files, cJSON *provenance, sc_error *error) {
    g_autoptr(sc_world_data) data = sc_world_data_open(files, sc_default_game(), error);
    if (!data)
        return false;
    const sc_nbt *stored = sc_world_stored_level(data),
                 *level = stored ? sc_world_level(data) : NULL,
                 *settings = sc_world_saved_data(data, NULL, SC_GENERATION_SETTINGS, error),
                 *rules = sc_world_saved_data(data, NULL, RULES, error);
    const sc_nbt *seed = sc_nbt_get(settings, "seed", SC_NBT_LONG);
    g_autofree char *seed_text = seed ? g_strdup_printf("%" G_GINT64_FORMAT, seed->integer) : NULL;
    add_valid_text(provenance, "game", version_name(stored));
    add_valid_text(provenance, "seed", seed_text);
    add_valid_text(provenance, "difficulty",
                   sc_nbt_text(sc_nbt_child(level, "difficulty_settings"), "difficulty", NULL));
    add_play(level, provenance);
    const sc_nbt *brands = sc_nbt_get(level, "ServerBrands", SC_NBT_LIST);
    cJSON *servers = brands ? cJSON_AddArrayToObject(provenance, "servers") : NULL;
    SC_NBT_EACH (brand, brands) {
        g_autofree char *valid =
            g_utf8_make_valid(brand->type == SC_NBT_STRING ? brand->text : "", -1);
        cJSON_AddItemToArray(servers, cJSON_CreateString(valid));
    }
    double spawn[3];
    if (sc_nbt_numbers(sc_nbt_child(sc_nbt_child(level, "spawn"), "pos"), spawn, 3))
        cJSON_AddItemToObject(provenance, "spawn", cJSON_CreateDoubleArray(spawn, 3));
    cJSON *listed =
        sc_nbt_children(rules) ? cJSON_AddObjectToObject(provenance, "game_rules") : NULL;
    SC_NBT_EACH (rule, rules) {
        if (rule->type <= SC_NBT_INT && sc_identifier_valid(rule->name))
            cJSON_AddNumberToObject(listed, sc_short_name(rule->name), (double)rule->integer);
    }
    add_own_provenance(files, provenance, error);
    return !sc_failed(error);
}

// The rule for minecarts exists only while their experiment is on.
static void add_default_rules(sc_arena *arena, sc_nbt *rules) {
    for (int rule = 0; rule < SC_RULE_COUNT; rule++) {
        const sc_game_rule_info *info = &sc_game_rules[rule];
        if (rule != SC_RULE_MAX_MINECART_SPEED)
            sc_nbt_add(rules, sc_nbt_new_id(arena, info->name)->text,
                       sc_nbt_new_integer(arena, info->is_boolean ? SC_NBT_BYTE : SC_NBT_INT,
                                          info->default_value));
    }
}

static void add_settings(sc_arena *arena, sc_nbt *settings, sc_new_world world) {
    if (world.has_seed)
        sc_nbt_set(settings, "seed", sc_nbt_new_integer(arena, SC_NBT_LONG, world.seed));
    sc_nbt_set(settings, "generate_structures",
               sc_nbt_new_integer(arena, SC_NBT_BYTE, !world.omits_structures));
    sc_nbt_set(settings, "bonus_chest",
               sc_nbt_new_integer(arena, SC_NBT_BYTE, world.has_bonus_chest));
    if (world.dimensions)
        sc_nbt_set(settings, "dimensions", sc_settings_as_nbt(arena, world.dimensions));
}

void sc_complete_new_world(sc_world_data *data, sc_new_world world, sc_error *error) {
    sc_nbt *settings = sc_world_saved_data(data, NULL, SC_GENERATION_SETTINGS, error),
           *rules = sc_world_saved_data(data, NULL, RULES, error);
    if (settings && settings->count == 0)
        add_settings(sc_world_data_arena(data), settings, world);
    if (rules && rules->count == 0)
        add_default_rules(sc_world_data_arena(data), rules);
}

// `pos` is an array of three numbers. If it is NULL, the game looks for a spawn itself.
static void set_spawn(sc_arena *arena, sc_nbt *level, const cJSON *pos) {
    if (cJSON_GetArraySize(pos) != 3)
        return;
    int64_t values[3];
    for (int i = 0; i < 3; i++)
        values[i] = cJSON_GetArrayItem(pos, i)->valueint;
    sc_nbt_set(sc_nbt_child_to_edit(level, "spawn"), "pos",
               sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, values, 3));
    sc_nbt_set(level, "initialized", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
}

GHashTable *sc_new_world_files(const sc_game *game, const cJSON *provenance,
                               const cJSON *dimensions, sc_error *error) {
    g_autoptr(sc_world_data) data = sc_world_data_open(NULL, game, error);
    if (!data)
        return NULL;
    const char *seed = cJSON_GetStringValue(sc_json_get(provenance, "seed"));
    const cJSON *options = sc_json_get(provenance, "options");
    sc_new_world world = {.has_seed = seed != NULL,
                          .seed = seed ? sc_parse_seed(seed) : 0,
                          .omits_structures = cJSON_IsFalse(sc_json_get(options, "structures")),
                          .has_bonus_chest = cJSON_IsTrue(sc_json_get(options, "bonus_chest")),
                          .dimensions = dimensions};
    sc_complete_new_world(data, world, error);
    set_spawn(sc_world_data_arena(data), sc_world_level(data), sc_json_get(provenance, "spawn"));
    return sc_world_data_changed_files(data, error);
}
