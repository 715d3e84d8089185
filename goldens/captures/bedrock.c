// Reads the published files about Bedrock's blocks and biomes, and holds the compiled-in mapping
// and the network hash to them. corpus/bedrock/mapping_files.h lists the kinds. None needs a pack.
#include "corpus/bedrock/mapping.h"
#include "corpus/bedrock/mapping_files.h"
#include "goldens/captures/readers.h"

static bool is_mapping_file(const sc_capture *capture) {
    return sc_mapping_kind_of(capture->text) != SC_NO_MAPPING_FILE;
}

// Compares one row, in the case's last tally.
static void compare(sc_case *judged, const char *subject, const char *expected,
                    const char *actual) {
    sc_tally *tally = &judged->tallies.items[judged->tallies.count - 1];
    tally->compared++;
    if (strcmp(expected, actual) == 0)
        return;
    tally->differ++;
    sc_case_add_difference(
        judged, (sc_difference){.subject = subject, .expected = expected, .actual = actual});
}

static void compare_ids(sc_case *judged, const char *subject, uint32_t expected, uint32_t actual) {
    g_autofree char *before = g_strdup_printf("%d", (int32_t)expected);
    g_autofree char *after = g_strdup_printf("%d", (int32_t)actual);
    compare(judged, subject, before, after);
}

static char *java_name(sc_state state) {
    GString *name = g_string_new("");
    sc_state_append_name(name, state);
    return g_string_free(name, false);
}

static void check_blocks(sc_case *judged, sc_bedrock_mapping *mapping, sc_mapping_rows rows) {
    SC_PUSH(judged->tallies, (sc_tally){.unit = "block states"});
    for (size_t i = 0; i < rows.count; i++) {
        sc_state state = rows.items[i].java_state;
        g_autofree char *java = java_name(state);
        g_autofree char *expected = sc_bedrock_state_text(rows.items[i].block);
        compare(judged, java, expected, sc_bedrock_block(mapping, NULL, state)->text);
    }
}

static void check_biomes(sc_case *judged, sc_bedrock_mapping *mapping, sc_mapping_rows rows) {
    SC_PUSH(judged->tallies, (sc_tally){.unit = "biomes"});
    for (size_t i = 0; i < rows.count; i++) {
        const char *name = rows.items[i].java_biome;
        compare_ids(judged, name, rows.items[i].id, sc_bedrock_biome(mapping, name)->id);
    }
}

// Each entry's `network_id` must be its hash, and every state that simctl maps to must be listed.
static void check_palette(sc_case *judged, sc_bedrock_mapping *mapping, sc_mapping_rows rows) {
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_PUSH(judged->tallies, (sc_tally){.unit = "network hashes"});
    for (size_t i = 0; i < rows.count; i++) {
        char *text = sc_bedrock_state_text(rows.items[i].block);
        if (rows.items[i].has_id)
            compare_ids(judged, text, rows.items[i].id, sc_network_hash(rows.items[i].block));
        g_hash_table_add(listed, text);
    }
    SC_PUSH(judged->tallies, (sc_tally){.unit = "mapped states"});
    for (int state = 0; state < SC_STATE_COUNT; state++) {
        const sc_bedrock_value *block = sc_bedrock_block(mapping, NULL, (sc_state)state);
        g_autofree char *java = java_name((sc_state)state);
        if (block->is_known)
            compare(judged, java,
                    g_hash_table_contains(listed, block->text) ? block->text
                                                               : "a state of the palette",
                    block->text);
    }
}

static void check_mapping_file(const sc_capture *capture) {
    sc_arena arena = {0};
    sc_mapping_rows rows =
        sc_read_mapping_rows(&arena, capture->path, capture->text, capture->error);
    if (!sc_failed(capture->error)) {
        g_autoptr(sc_bedrock_mapping) mapping = sc_bedrock_mapping_create(NULL, capture->error);
        sc_case *judged =
            sc_report_add(capture->report, SC_BY_OTHER_IMPLEMENTATION, "%s", capture->path);
        switch (sc_mapping_kind_of(capture->text)) {
        case SC_BLOCK_MAPPING: check_blocks(judged, mapping, rows); break;
        case SC_BIOME_MAPPING: check_biomes(judged, mapping, rows); break;
        default: check_palette(judged, mapping, rows);
        }
        sc_capture_finish_case(capture, judged);
    }
    sc_arena_free(&arena);
}

const sc_capture_reader sc_bedrock_table_reader = {is_mapping_file, check_mapping_file};
