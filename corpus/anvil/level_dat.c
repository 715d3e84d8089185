#include "corpus/anvil/level_dat.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/random.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt.h"

#include <simctl/version.h>

#define SETTINGS_FILE "data/minecraft/world_gen_settings.dat"
#define RULES_FILE "data/minecraft/game_rules.dat"
#define PROVENANCE_FILE "simctl.json"

enum { ANVIL_FORMAT = 19133, CREATIVE = 1 };

// The compound `key` of a gzipped NBT file, or NULL if there is no such file.
static const sc_nbt *read_dat(sc_arena *arena, const char *folder, const char *name,
                              const char *key, sc_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) packed = !sc_failed(error) && g_file_test(path, G_FILE_TEST_EXISTS)
                                    ? sc_read_file(path, SC_MAX_CHUNK_BYTES, error)
                                    : NULL;
    if (!packed)
        return NULL;
    g_autoptr(GString) data =
        sc_decompress(SC_GZIP, packed->str, packed->len, SC_MAX_CHUNK_BYTES, error);
    const sc_nbt *root = data ? sc_nbt_read(arena, data, error) : NULL;
    if (!root)
        sc_fail_within(error, "%s", path);
    return sc_nbt_copy(arena, sc_nbt_get(root, key, SC_NBT_COMPOUND));
}

bool sc_has_level_dat(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "level.dat", NULL);
    sc_arena arena = {0};
    bool has_data = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                    read_dat(&arena, folder, "level.dat", "Data", &(sc_error){0});
    sc_arena_free(&arena);
    return has_data;
}

static void add_valid_text(cJSON *object, const char *key, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        cJSON_AddStringToObject(object, key, valid);
}

static void add_own_provenance(const char *folder, cJSON *provenance, sc_error *error) {
    g_autofree char *path = g_build_filename(folder, PROVENANCE_FILE, NULL);
    g_autoptr(GString) text = g_file_test(path, G_FILE_TEST_EXISTS)
                                  ? sc_read_file(path, SC_MAX_CHUNK_BYTES, error)
                                  : NULL;
    g_autoptr(cJSON) own = text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
    const cJSON *fields = cJSON_IsObject(own) ? own : NULL, *field;
    cJSON_ArrayForEach (field, fields) {
        if (!sc_json_get(provenance, field->string))
            cJSON_AddItemToObject(provenance, field->string, cJSON_Duplicate(field, true));
    }
}

bool sc_level_dat_read(const char *folder, cJSON *provenance, sc_error *error) {
    sc_arena arena = {0};
    const sc_nbt *level = read_dat(&arena, folder, "level.dat", "Data", error);
    const sc_nbt *settings = read_dat(&arena, folder, SETTINGS_FILE, "data", error),
                 *rules = read_dat(&arena, folder, RULES_FILE, "data", error);
    const sc_nbt *seed =
        sc_nbt_get(settings ? settings : sc_nbt_get(level, "WorldGenSettings", SC_NBT_COMPOUND),
                   "seed", SC_NBT_LONG);
    g_autofree char *seed_text = seed ? g_strdup_printf("%" G_GINT64_FORMAT, seed->integer) : NULL;
    add_valid_text(provenance, "game",
                   sc_nbt_text(sc_nbt_get(level, "Version", SC_NBT_COMPOUND), "Name", NULL));
    add_valid_text(provenance, "seed", seed_text);
    add_valid_text(provenance, "difficulty",
                   sc_nbt_text(sc_nbt_child(level, "difficulty_settings"), "difficulty", NULL));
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
    add_own_provenance(folder, provenance, error);
    return !sc_failed(error);
}

static cJSON *json_of(const sc_nbt *tag) {
    if (tag->type == SC_NBT_BYTE)
        return cJSON_CreateBool(tag->integer != 0);
    if (sc_nbt_is_number(tag))
        return cJSON_CreateNumber(sc_nbt_number(tag));
    if (tag->type == SC_NBT_STRING)
        return cJSON_CreateString(tag->text);
    if (tag->type == SC_NBT_COMPOUND && tag->count == 1 && !*tag->first->name)
        return json_of(tag->first);
    cJSON *json = tag->type == SC_NBT_COMPOUND ? cJSON_CreateObject() : cJSON_CreateArray();
    for (size_t i = 0; sc_nbt_is_array(tag->type) && i < tag->count; i++)
        cJSON_AddItemToArray(json, cJSON_CreateNumber((double)sc_nbt_element(tag, i)));
    SC_NBT_EACH (child, tag) {
        if (tag->type == SC_NBT_COMPOUND)
            cJSON_AddItemToObject(json, child->name, json_of(child));
        else
            cJSON_AddItemToArray(json, json_of(child));
    }
    return json;
}

cJSON *sc_world_settings_read(const char *folder, sc_error *error) {
    sc_arena arena = {0};
    const sc_nbt *settings = read_dat(&arena, folder, SETTINGS_FILE, "data", error);
    cJSON *json = settings ? json_of(settings) : NULL;
    sc_arena_free(&arena);
    return json;
}

static sc_nbt_type type_of(const cJSON *json) {
    if (cJSON_IsNumber(json))
        return json->valuedouble == json->valueint ? SC_NBT_INT : SC_NBT_DOUBLE;
    return cJSON_IsObject(json)   ? SC_NBT_COMPOUND
           : cJSON_IsArray(json)  ? SC_NBT_LIST
           : cJSON_IsString(json) ? SC_NBT_STRING
                                  : SC_NBT_BYTE;
}

// A list has one type. The game wraps each element of a mixed one in a compound, under "".
static sc_nbt_type element_type(const cJSON *array) {
    sc_nbt_type type = array->child ? type_of(array->child) : SC_NBT_END;
    for (const cJSON *element = array->child; element; element = element->next)
        if (type_of(element) != type)
            return SC_NBT_COMPOUND;
    return type;
}

static void put_json(GString *out, const char *name, const cJSON *json) {
    sc_nbt_type type = type_of(json);
    if (type == SC_NBT_COMPOUND) {
        sc_nbt_begin_compound(out, name);
        for (const cJSON *field = json->child; field; field = field->next)
            if (sc_modified_utf8_length(field->string) <= SC_MAX_NBT_TEXT_BYTES)
                put_json(out, field->string, field);
        sc_nbt_end_compound(out);
    } else if (type == SC_NBT_LIST) {
        sc_nbt_type element = element_type(json);
        sc_nbt_begin_list(out, name, element, (size_t)cJSON_GetArraySize(json));
        for (const cJSON *entry = json->child; entry; entry = entry->next) {
            put_json(out, type_of(entry) == element ? NULL : "", entry);
            if (type_of(entry) != element)
                sc_nbt_end_compound(out);
        }
    } else if (type == SC_NBT_STRING) {
        sc_nbt_put_text(out, name, json->valuestring);
    } else {
        int64_t bits;
        memcpy(&bits, &json->valuedouble, sizeof bits);
        sc_nbt_put_integer(out, name, type,
                           type == SC_NBT_DOUBLE ? bits
                           : type == SC_NBT_INT  ? json->valueint
                                                 : cJSON_IsTrue(json));
    }
}

static bool write_file(const char *folder, const char *name, const char *bytes, size_t size,
                       sc_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    GError *cause = NULL;
    (void)g_mkdir_with_parents(parent, 0777);
    return g_file_set_contents(path, bytes, (gssize)size, &cause) || sc_fail_glib(error, cause);
}

// `fields` is the inside of the compound `key`.
static bool write_dat(const char *folder, const char *name, const char *key, const GString *fields,
                      sc_error *error) {
    g_autoptr(GString) data = g_string_new("");
    sc_nbt_begin_compound(data, "");
    sc_nbt_put_integer(data, "DataVersion", SC_NBT_INT, SC_DATA_VERSION);
    sc_nbt_begin_compound(data, key);
    sc_put_bytes(data, fields->str, fields->len);
    sc_nbt_end_compound(data);
    sc_nbt_end_compound(data);
    g_autoptr(GString) packed = sc_compress(SC_GZIP, data);
    return write_file(folder, name, packed->str, packed->len, error);
}

static void put_level(GString *out) {
    sc_nbt_put_integer(out, "DataVersion", SC_NBT_INT, SC_DATA_VERSION);
    sc_nbt_put_integer(out, "version", SC_NBT_INT, ANVIL_FORMAT);
    sc_nbt_put_text(out, "LevelName", "simctl");
    sc_nbt_put_integer(out, "GameType", SC_NBT_INT, CREATIVE);
    sc_nbt_put_integer(out, "Time", SC_NBT_LONG, 0);
    sc_nbt_begin_compound(out, "Version");
    sc_nbt_put_integer(out, "Id", SC_NBT_INT, SC_DATA_VERSION);
    sc_nbt_put_text(out, "Name", SC_GAME_VERSION);
    sc_nbt_put_text(out, "Series", "main");
    sc_nbt_put_integer(out, "Snapshot", SC_NBT_BYTE, 0);
    sc_nbt_end_compound(out);
}

bool sc_level_dat_write(const char *folder, const cJSON *provenance, const cJSON *dimensions,
                        sc_error *error) {
    g_autoptr(GString) level = g_string_new("");
    g_autoptr(GString) settings = g_string_new("");
    g_autofree char *json = sc_json_print(provenance);
    const char *seed = cJSON_GetStringValue(sc_json_get(provenance, "seed"));
    put_level(level);
    sc_nbt_put_integer(settings, "seed", SC_NBT_LONG, seed ? sc_seed_from_text(seed) : 0);
    sc_nbt_put_integer(settings, "generate_structures", SC_NBT_BYTE, 1);
    sc_nbt_put_integer(settings, "bonus_chest", SC_NBT_BYTE, 0);
    if (dimensions)
        put_json(settings, "dimensions", dimensions);
    return write_dat(folder, "level.dat", "Data", level, error) &&
           write_dat(folder, SETTINGS_FILE, "data", settings, error) &&
           write_file(folder, PROVENANCE_FILE, json, strlen(json), error);
}
