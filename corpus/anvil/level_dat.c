// Reads and writes level.dat and the files that go with it, which level_dat.h describes.
#include "corpus/anvil/level_dat.h"

#include "corpus/anvil/settings_json.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/random.h"
#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_edit.h"

#define SETTINGS_FILE "data/minecraft/world_gen_settings.dat"
#define RULES_FILE "data/minecraft/game_rules.dat"

// The setting that turns structures on, and its name while the settings were in level.dat.
#define STRUCTURES_KEY "generate_structures"
#define OLD_STRUCTURES_KEY "generate_features"

// The values of "version", which marks the Anvil format, and of "GameType" in level.dat.
enum { ANVIL_FORMAT = 19133, CREATIVE = 1 };

// Returns the compound `key` in the root of a gzipped NBT file. Returns NULL if the file or the key
// is missing, or on failure. The result is a copy, because a tree that was read points into the
// bytes of the file.
static const sc_nbt *parse_dat(sc_arena *arena, const uint8_t *packed, size_t size, const char *key,
                               sc_error *error) {
    // Bedrock's is not compressed, and has its own length after a version.
    if (size > 8 && GUINT32_SWAP_LE_BE((uint32_t)sc_load_big_endian(packed + 4, 4)) == size - 8)
        sc_fail_unsupported(error, "it is Bedrock's, and simctl reads only Java's saves");
    g_autoptr(GString) data = sc_decompress(SC_GZIP, packed, size, SC_MAX_CHUNK_BYTES, error);
    const sc_nbt *root = data ? sc_nbt_read(arena, data, error) : NULL;
    return sc_nbt_copy(arena, sc_nbt_get(root, key, SC_NBT_COMPOUND));
}

static const sc_nbt *read_dat(sc_arena *arena, const sc_save_files *files, const char *name,
                              const char *key, sc_error *error) {
    g_autoptr(GBytes) packed = sc_failed(error) ? NULL : sc_save_file_read(files, name, error);
    if (!packed)
        return NULL;
    const sc_nbt *found =
        parse_dat(arena, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), key, error);
    g_autofree char *path = sc_save_file_path(files, name);
    if (sc_failed(error))
        sc_fail_within(error, "%s", path);
    return found;
}

bool sc_has_level_dat(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "level.dat", NULL);
    sc_error ignored = {0};
    g_autoptr(GString) packed = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                    ? sc_read_file(path, SC_MAX_CHUNK_BYTES, &ignored)
                                    : NULL;
    sc_arena arena = {0};
    bool has_data =
        packed && parse_dat(&arena, (uint8_t *)packed->str, packed->len, "Data", &ignored);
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

// Returns the generation settings from their own file, or else from `level`.
static const sc_nbt *read_settings(sc_arena *arena, const sc_save_files *files, const sc_nbt *level,
                                   sc_error *error) {
    const sc_nbt *own = read_dat(arena, files, SETTINGS_FILE, "data", error);
    return own ? own : sc_nbt_get(level, "WorldGenSettings", SC_NBT_COMPOUND);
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

// Returns the name of the difficulty, or NULL. An older level.dat has a number for it.
static const char *difficulty_name(const sc_nbt *level) {
    static const char *const names[] = {"peaceful", "easy", "normal", "hard"};
    int64_t number = sc_nbt_integer(level, "Difficulty", -1);
    return sc_nbt_text(sc_nbt_child(level, "difficulty_settings"), "difficulty",
                       number >= 0 ? names[number % 4] : NULL);
}

bool sc_level_dat_read(const sc_save_files *files, cJSON *provenance, sc_error *error) {
    sc_arena arena = {0};
    const sc_nbt *level = read_dat(&arena, files, "level.dat", "Data", error);
    const sc_nbt *settings = read_settings(&arena, files, level, error),
                 *rules = read_dat(&arena, files, RULES_FILE, "data", error);
    if (!rules)
        rules = sc_nbt_get(level, "game_rules", SC_NBT_COMPOUND);
    const sc_nbt *seed = sc_nbt_get(settings, "seed", SC_NBT_LONG);
    g_autofree char *seed_text = seed ? g_strdup_printf("%" G_GINT64_FORMAT, seed->integer) : NULL;
    add_valid_text(provenance, "game", version_name(level));
    add_valid_text(provenance, "seed", seed_text);
    add_valid_text(provenance, "difficulty", difficulty_name(level));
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
    cJSON *listed = rules ? cJSON_AddObjectToObject(provenance, "game_rules") : NULL;
    SC_NBT_EACH (rule, rules) {
        if (rule->type <= SC_NBT_INT && sc_identifier_valid(rule->name))
            cJSON_AddNumberToObject(listed, sc_short_name(rule->name), (double)rule->integer);
    }
    sc_arena_free(&arena);
    add_own_provenance(files, provenance, error);
    return !sc_failed(error);
}

cJSON *sc_world_settings_read(const sc_save_files *files, sc_error *error) {
    sc_arena arena = {0};
    const sc_nbt *level = read_dat(&arena, files, "level.dat", "Data", error),
                 *settings = read_settings(&arena, files, level, error);
    cJSON *json = settings ? sc_nbt_as_json(settings) : NULL;
    cJSON *renamed = cJSON_DetachItemFromObjectCaseSensitive(json, OLD_STRUCTURES_KEY);
    if (renamed)
        cJSON_AddItemToObject(json, STRUCTURES_KEY, renamed);
    sc_arena_free(&arena);
    return json;
}

// Writes a gzipped NBT file whose root has the data version and a compound `key`. `fields` holds
// the encoded tags of that compound.
static bool write_dat(const char *folder, const sc_game *game, const char *name, const char *key,
                      const GString *fields, sc_error *error) {
    g_autoptr(GString) data = g_string_new("");
    sc_nbt_begin_compound(data, "");
    sc_nbt_put_integer(data, "DataVersion", SC_NBT_INT, game->data_version);
    sc_nbt_begin_compound(data, key);
    sc_put_bytes(data, fields->str, fields->len);
    sc_nbt_end_compound(data);
    sc_nbt_end_compound(data);
    g_autoptr(GString) packed = sc_compress(SC_GZIP, data);
    return sc_write_file_in(folder, name, packed->str, packed->len, error);
}

static void put_level(GString *out, const sc_game *game) {
    sc_nbt_put_integer(out, "DataVersion", SC_NBT_INT, game->data_version);
    sc_nbt_put_integer(out, "version", SC_NBT_INT, ANVIL_FORMAT);
    sc_nbt_put_text(out, "LevelName", "simctl");
    sc_nbt_put_integer(out, "GameType", SC_NBT_INT, CREATIVE);
    sc_nbt_put_integer(out, "Time", SC_NBT_LONG, 0);
    sc_nbt_begin_compound(out, "Version");
    sc_nbt_put_integer(out, "Id", SC_NBT_INT, game->data_version);
    sc_nbt_put_text(out, "Name", game->name);
    sc_nbt_put_text(out, "Series", "main");
    sc_nbt_put_integer(out, "Snapshot", SC_NBT_BYTE, 0);
    sc_nbt_end_compound(out);
}

// `pos` is an array of three numbers, or NULL if the spawn is not known.
static void put_spawn(GString *out, const cJSON *pos) {
    if (cJSON_GetArraySize(pos) != 3)
        return;
    int64_t values[3];
    for (int i = 0; i < 3; i++)
        values[i] = cJSON_GetArrayItem(pos, i)->valueint;
    sc_arena scratch = {0};
    sc_nbt_begin_compound(out, "spawn");
    sc_nbt_put_text(out, "dimension", "minecraft:overworld");
    sc_nbt_put_tree(out, "pos", sc_nbt_new_array(&scratch, SC_NBT_INT_ARRAY, values, 3), NULL);
    sc_nbt_put_integer(out, "yaw", SC_NBT_FLOAT, 0);
    sc_nbt_put_integer(out, "pitch", SC_NBT_FLOAT, 0);
    sc_nbt_end_compound(out);
    sc_arena_free(&scratch);
}

static void put_settings(GString *out, const char *structures_key, const cJSON *provenance,
                         const cJSON *dimensions) {
    const char *seed = cJSON_GetStringValue(sc_json_get(provenance, "seed"));
    bool has_bonus_chest =
        cJSON_IsTrue(sc_json_get(sc_json_get(provenance, "options"), "bonus_chest"));
    sc_nbt_put_integer(out, "seed", SC_NBT_LONG, seed ? sc_parse_seed(seed) : 0);
    sc_nbt_put_integer(out, structures_key, SC_NBT_BYTE, 1);
    sc_nbt_put_integer(out, "bonus_chest", SC_NBT_BYTE, has_bonus_chest);
    if (dimensions)
        sc_nbt_put_json(out, "dimensions", dimensions);
}

bool sc_level_dat_write(const char *folder, const sc_game *game, const cJSON *provenance,
                        const cJSON *dimensions, sc_error *error) {
    g_autoptr(GString) level = g_string_new("");
    put_level(level, game);
    put_spawn(level, sc_json_get(provenance, "spawn"));
    if (sc_game_has(game, SC_SETTINGS_OUTSIDE_LEVEL_DAT)) {
        g_autoptr(GString) settings = g_string_new("");
        put_settings(settings, STRUCTURES_KEY, provenance, dimensions);
        write_dat(folder, game, SETTINGS_FILE, "data", settings, error);
    } else {
        sc_nbt_begin_compound(level, "WorldGenSettings");
        put_settings(level, OLD_STRUCTURES_KEY, provenance, dimensions);
        sc_nbt_end_compound(level);
    }
    return !sc_failed(error) && write_dat(folder, game, "level.dat", "Data", level, error);
}
