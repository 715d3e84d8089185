#include "corpus/bedrock/mapping_files.h"

#include "corpus/bedrock/little_endian.h"
#include "corpus/compression.h"
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

// Returns the contents, decompressed if they are gzip, in a new buffer. Returns NULL on failure.
static GString *unpack(const GString *contents, sc_error *error) {
    if (sc_is_gzip(contents->str, contents->len))
        return sc_decompress(SC_GZIP, contents->str, contents->len, SC_MAX_CHUNK_BYTES, error);
    return g_string_new_len(contents->str, (gssize)contents->len);
}

static bool starts_like(const GString *bytes, const char *pattern) {
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(regex, bytes->str, (gssize)MIN(bytes->len, 4096), 0, 0, NULL, NULL);
}

// A palette in network NBT is a row of compounds with empty names, and this is its first key.
#define NETWORK_PALETTE                                                                            \
    "\\n\\x00(\\x08\\x04name|\\n\\x06states|\\x03\\x07version|\\x03\\nnetwork_id|\\x04\\tname_"    \
    "hash)"

static sc_mapping_kind kind_of_unpacked(const GString *bytes) {
    if (starts_like(bytes, "\\n\\x00\\x00\\t\\x00\\x10bedrock_mappings"))
        return SC_BLOCK_MAPPING;
    if (starts_like(bytes,
                    "(\\xEF\\xBB\\xBF)?\\s*\\{\\s*\"[^\"]+\"\\s*:\\s*\\{[^{}]*\"bedrock_id\""))
        return SC_BIOME_MAPPING;
    // The other form of palette is one list in Java's NBT. A structure has a list of that name too,
    // but its entries have other keys.
    if (starts_like(bytes, NETWORK_PALETTE) ||
        starts_like(bytes, "\\n\\x00\\x00\\t\\x00\\x06blocks\\n.{4,200}\\n\\x00\\x06states"))
        return SC_BLOCK_PALETTE;
    return SC_NO_MAPPING_FILE;
}

sc_mapping_kind sc_mapping_kind_of(const GString *contents) {
    g_autoptr(GString) bytes = unpack(contents, &(sc_error){0});
    return bytes ? kind_of_unpacked(bytes) : SC_NO_MAPPING_FILE;
}

typedef struct {
    sc_arena *arena;
    sc_mapping_rows rows;
    sc_error *error;
} reader;

static void add_block(reader *in, sc_mapping_row row) {
    if (!sc_bedrock_state_is_valid(row.block))
        sc_fail(in->error, "row %zu: expected a name, and states that are bytes, ints or strings",
                in->rows.count);
    SC_PUSH_IN(in->arena, in->rows, row);
}

// The file does not say which version of Java numbers its rows. No two versions have the same
// number of states, so that number does.
static const sc_game *game_with_states(size_t count, sc_error *error) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++) {
        size_t own = 0;
        for (int state = 0; state < SC_STATE_COUNT; state++)
            own += sc_game_has_state(game, (sc_state)state);
        if (own == count)
            return game;
    }
    sc_fail(error, "it has %zu rows, and none of Java " SC_GAME_NAMES " has that many states",
            count);
    return NULL;
}

// A row leaves out the name if it is the Java block's own, and the states if there are none. So an
// empty row is a mapping too.
static void read_block_mapping(reader *in, const sc_nbt *list) {
    const sc_game *game = game_with_states(list ? list->count : 0, in->error);
    if (!game)
        return;
    g_autofree sc_state *by_wire_id = g_new0(sc_state, SC_STATE_COUNT);
    for (int state = 0; state < SC_STATE_COUNT; state++)
        if (sc_game_has_state(game, (sc_state)state))
            by_wire_id[sc_wire_id(game, (sc_state)state)] = (sc_state)state;
    SC_NBT_EACH (row, list) {
        sc_state state = by_wire_id[in->rows.count];
        if (row->type != SC_NBT_COMPOUND)
            sc_fail(in->error, "its rows are not compounds");
        sc_bedrock_state block = {
            sc_nbt_text(row, "bedrock_identifier", sc_state_info(state)->name),
            sc_nbt_get(row, "state", SC_NBT_COMPOUND)};
        add_block(in, (sc_mapping_row){.block = block, .java_state = state});
    }
}

static void add_palette_entry(reader *in, const sc_nbt *entry) {
    add_block(in, (sc_mapping_row){.block = sc_bedrock_state_of(entry),
                                   .id = (uint32_t)sc_nbt_integer(entry, "network_id", 0),
                                   .has_id = sc_nbt_get(entry, "network_id", SC_NBT_INT) != NULL});
}

static void read_network_palette(reader *in, const GString *bytes) {
    enum { MAX_ENTRIES = 1 << 20 };
    for (sc_cursor at = sc_cursor_over(bytes); at.offset < at.size && !sc_failed(in->error);) {
        add_palette_entry(in, sc_bedrock_nbt_read(in->arena, &at, SC_NETWORK_NBT, in->error));
        if (in->rows.count > MAX_ENTRIES)
            sc_fail(in->error, "it has more than the limit of %d states", MAX_ENTRIES);
    }
}

static void read_nbt(reader *in, const GString *bytes, sc_mapping_kind kind) {
    if (starts_like(bytes, NETWORK_PALETTE)) {
        read_network_palette(in, bytes);
        return;
    }
    // Only a tree's arrays point into its bytes, and a row that has one is refused.
    const sc_nbt *root = sc_nbt_read(in->arena, bytes, in->error);
    if (kind == SC_BLOCK_MAPPING)
        read_block_mapping(in, sc_nbt_get(root, "bedrock_mappings", SC_NBT_LIST));
    SC_NBT_EACH (entry, kind == SC_BLOCK_PALETTE ? sc_nbt_child(root, "blocks") : NULL) {
        add_palette_entry(in, entry);
    }
}

static void read_biomes(reader *in, const char *path, const GString *text) {
    g_autoptr(cJSON) json = sc_json_parse(text->str, text->len, path, 1, in->error);
    sc_doc doc = SC_DOC(path, json, in->error);
    const cJSON *biome;
    cJSON_ArrayForEach (biome, json) {
        int32_t id = sc_doc_int(&doc, biome, "bedrock_id", 0, INT32_MAX);
        SC_PUSH_IN(in->arena, in->rows,
                   (sc_mapping_row){.java_biome = sc_keep_identifier(in->arena, biome->string),
                                    .id = (uint32_t)id,
                                    .has_id = true});
    }
}

sc_mapping_rows sc_read_mapping_rows(sc_arena *arena, const char *path, const GString *contents,
                                     sc_error *error) {
    reader in = {.arena = arena, .error = error};
    g_autoptr(GString) bytes = unpack(contents, error);
    sc_mapping_kind kind = bytes ? kind_of_unpacked(bytes) : SC_NO_MAPPING_FILE;
    if (kind == SC_BIOME_MAPPING)
        read_biomes(&in, path, bytes);
    else if (kind != SC_NO_MAPPING_FILE)
        read_nbt(&in, bytes, kind);
    else
        sc_fail(error, "not Geyser's blocks.nbt or biomes.json, nor a palette of Bedrock's blocks");
    // The errors of a JSON document name the file already.
    if (sc_failed(error) && kind != SC_BIOME_MAPPING)
        sc_fail_within(error, "%s", path);
    return sc_failed(error) ? (sc_mapping_rows){0} : in.rows;
}
