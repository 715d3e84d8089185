// A world uses few of Java's states, so each state's rule is applied when it is first asked for.
#include "corpus/bedrock/mapping.h"

#include "corpus/bedrock/mapping_files.h"
#include "corpus/bedrock/rules.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/hash.h"
#include "sim/data/identifier.h"

#include <stdatomic.h>

struct sc_bedrock_mapping {
    cJSON *table;                           // What `rules` point into.
    sc_bedrock_rule rules[SC_BLOCK_COUNT];  // A block with no counterpart has no name here.
    sc_bedrock_state given[SC_STATE_COUNT]; // From the user's files, which come before the rules.
    GHashTable *palette;                    // The texts of the user's palette, or NULL.
    GHashTable *biomes;                     // From a Java name to its value.
    cJSON *files;                           // The digests of the user's files.
    const sc_bedrock_value *air, *water;

    const sc_bedrock_value *_Atomic blocks[SC_STATE_COUNT]; // NULL until it is first asked for.
    GMutex lock;                                            // Guards what follows.
    GHashTable *values;                                     // From a text to its value.
    GHashTable *lacking; // The set of the Java names that had no counterpart.
    sc_arena arena;
};

// The network has no id for an unknown biome, so this is one that no biome has.
static const sc_bedrock_value unknown_block = {SC_UNKNOWN_BLOCK, 0xFFFFFFFE, false},
                              unknown_biome = {"-1", 0xFFFFFFFF, false};

static sc_bedrock_value *intern(sc_bedrock_mapping *self, const char *text, uint32_t id) {
    sc_bedrock_value *value = g_hash_table_lookup(self->values, text);
    if (value)
        return value;
    char *kept = sc_arena_text(&self->arena, text);
    value = sc_arena_copy(&self->arena, &(sc_bedrock_value){kept, id, true}, sizeof *value);
    g_hash_table_insert(self->values, kept, value);
    return value;
}

static void set_biome(sc_bedrock_mapping *self, const char *name, uint32_t id) {
    g_autofree char *text = g_strdup_printf("%u", id);
    g_hash_table_insert(self->biomes, sc_identifier(name), intern(self, text, id));
}

static const sc_bedrock_value *map_state(sc_bedrock_mapping *self, sc_state state) {
    sc_bedrock_state form = self->given[state];
    if (!form.name)
        form = sc_apply_bedrock_rule(&self->arena, self->rules[sc_state_block[state]], state);
    g_autofree char *text = form.name ? sc_bedrock_state_text(form) : NULL;
    if (!text || strcmp(text, SC_UNKNOWN_BLOCK) == 0 ||
        (self->palette && !g_hash_table_contains(self->palette, text)))
        return &unknown_block;
    return intern(self, text, sc_network_hash(form));
}

static sc_bedrock_mapping *create_from_tables(void) {
    sc_bedrock_mapping *self = g_new0(sc_bedrock_mapping, 1);
    g_mutex_init(&self->lock);
    self->values = g_hash_table_new(g_str_hash, g_str_equal);
    self->biomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->lacking = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->files = cJSON_CreateArray();
    self->table = sc_bedrock_table("blocks.json");
    SC_AUTO sc_bedrock_rules rules = {0};
    sc_list_bedrock_rules(&rules, self->table);
    for (size_t i = 0; i < rules.count; i++)
        self->rules[rules.items[i].block] = rules.items[i];
    g_autoptr(cJSON) biomes = sc_bedrock_table("biomes.json");
    const cJSON *biome;
    cJSON_ArrayForEach (biome, biomes) {
        set_biome(self, biome->string, (uint32_t)biome->valueint);
    }
    self->air = map_state(self, SC_AIR);
    self->water = map_state(self, sc_default_state(SC_BLOCK_WATER));
    return self;
}

void sc_bedrock_mapping_free(sc_bedrock_mapping *mapping) {
    if (!mapping)
        return;
    cJSON_Delete(mapping->table);
    cJSON_Delete(mapping->files);
    g_clear_pointer(&mapping->palette, g_hash_table_unref);
    g_hash_table_unref(mapping->biomes);
    g_hash_table_unref(mapping->values);
    g_hash_table_unref(mapping->lacking);
    g_mutex_clear(&mapping->lock);
    sc_arena_free(&mapping->arena);
    g_free(mapping);
}

static bool add_file(sc_bedrock_mapping *mapping, const char *path, sc_error *error) {
    g_autoptr(GString) contents = sc_read_file(path, SC_MAX_CHUNK_BYTES, error);
    if (!contents)
        return false;
    sc_mapping_rows rows = sc_read_mapping_rows(&mapping->arena, path, contents, error);
    sc_mapping_kind kind = sc_mapping_kind_of(contents);
    if (kind == SC_BLOCK_PALETTE && !mapping->palette)
        mapping->palette = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < rows.count; i++) {
        const sc_mapping_row *row = &rows.items[i];
        if (kind == SC_BLOCK_MAPPING)
            mapping->given[row->java_state] = row->block;
        else if (kind == SC_BIOME_MAPPING)
            set_biome(mapping, row->java_biome, row->id);
        else
            g_hash_table_add(mapping->palette, sc_bedrock_state_text(row->block));
    }
    sc_hash digest = sc_sha256(contents->str, contents->len);
    cJSON_AddItemToArray(mapping->files, cJSON_CreateString(sc_hash_hex(&digest).text));
    return !sc_failed(error);
}

sc_bedrock_mapping *sc_bedrock_mapping_create(const char *const *paths, sc_error *error) {
    g_autoptr(sc_bedrock_mapping) mapping = create_from_tables();
    for (; paths && *paths; paths++)
        if (!add_file(mapping, *paths, error))
            return NULL;
    return g_steal_pointer(&mapping);
}

static void note_lacking(sc_bedrock_mapping *self, const char *name) {
    g_mutex_lock(&self->lock);
    g_hash_table_add(self->lacking, g_strdup(name));
    g_mutex_unlock(&self->lock);
}

static const sc_bedrock_value *block_of_known_state(sc_bedrock_mapping *self, sc_state state) {
    const sc_bedrock_value *value = self->blocks[state];
    if (value)
        return value;
    g_mutex_lock(&self->lock);
    value = map_state(self, state);
    self->blocks[state] = value;
    g_mutex_unlock(&self->lock);
    return value;
}

const sc_bedrock_value *sc_bedrock_block(sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                                         sc_state state) {
    const sc_bedrock_value *value =
        state < SC_STATE_COUNT ? block_of_known_state(mapping, state) : &unknown_block;
    if (!value->is_known) {
        g_autoptr(GString) name = g_string_new("");
        sc_chunk_append_state_name(name, chunk, state);
        note_lacking(mapping, name->str);
    }
    return value;
}

// Kelp, seagrass and bubble columns have no `waterlogged` property, but they too hold water.
const sc_bedrock_value *sc_bedrock_layer_1(const sc_bedrock_mapping *mapping, sc_state state) {
    bool is_in_water = state < SC_STATE_COUNT && sc_state_fluid[state].kind == SC_WATER &&
                       !sc_state_is(state, SC_BLOCK_WATER);
    return is_in_water ? mapping->water : mapping->air;
}

const sc_bedrock_value *sc_bedrock_biome(sc_bedrock_mapping *mapping, const char *name) {
    const sc_bedrock_value *value = g_hash_table_lookup(mapping->biomes, name);
    if (value)
        return value;
    g_autofree char *described = g_strconcat("the biome ", name, NULL);
    note_lacking(mapping, described);
    return &unknown_biome;
}

static sc_names sorted_lacking(const sc_bedrock_mapping *self) {
    sc_names names = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->lacking);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        SC_PUSH(names, name);
    SC_SORT(names, sc_compare_texts);
    return names;
}

static void set_field(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

void sc_describe_mapping(const sc_bedrock_mapping *mapping, cJSON *provenance) {
    SC_AUTO sc_names names = sorted_lacking(mapping);
    cJSON *lacking = cJSON_CreateArray();
    for (size_t i = 0; i < names.count; i++)
        cJSON_AddItemToArray(lacking, cJSON_CreateString(names.items[i]));
    set_field(provenance, "edition", cJSON_CreateString("bedrock"));
    set_field(provenance, "mappings", cJSON_Duplicate(mapping->files, true));
    set_field(provenance, "no_counterpart", lacking);
}

void sc_bedrock_mapping_recall(sc_bedrock_mapping *mapping, const cJSON *provenance) {
    const cJSON *names = sc_json_get(provenance, "no_counterpart"), *name;
    cJSON_ArrayForEach (name, names) {
        if (cJSON_IsString(name))
            note_lacking(mapping, name->valuestring);
    }
}

// A block may have many states, and the message has little room, so it gives one of each block.
bool sc_require_counterparts(const sc_bedrock_mapping *mapping, sc_error *error) {
    SC_AUTO sc_names names = mapping ? sorted_lacking(mapping) : (sc_names){0};
    if (names.count == 0)
        return true;
    g_autoptr(GString) text = g_string_new(names.items[0]);
    size_t left_out = 0;
    for (size_t i = 1; i < names.count; i++) {
        const char *name = names.items[i];
        if (text->len > SC_ERROR_MESSAGE_BYTES / 2 ||
            strncmp(name, names.items[i - 1], strcspn(name, "[") + 1) == 0)
            left_out++;
        else
            g_string_append_printf(text, ", %s", name);
    }
    if (left_out)
        g_string_append_printf(text, " and %zu more", left_out);
    return sc_fail_unsupported(error, "Bedrock has no counterpart of %s", text->str);
}
