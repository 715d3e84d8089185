// Writes and parses the lines of a timeline, whose format is described in timeline.h.
#include "corpus/corpus_files/timeline.h"

#include "sim/data/identifier.h"

const char *sc_timeline_layer_name(sc_layer layer) {
    return layer == SC_WHOLE_CHUNK ? "chunk" : sc_layer_names[layer];
}

int sc_digest_change_compare(const void *first, const void *second, void *context) {
    const sc_digest_change *a = first, *b = second;
    int order = sc_chunk_pos_compare(a->chunk, b->chunk);
    if (order != 0)
        return order;
    if (a->layer != b->layer)
        return SC_COMPARE(a->layer, b->layer);
    return SC_COMPARE(a->section_y, b->section_y);
}

int sc_block_change_compare(const void *first, const void *second, void *context) {
    sc_pos a = ((const sc_block_change *)first)->pos, b = ((const sc_block_change *)second)->pos;
    int order = sc_chunk_pos_compare(sc_chunk_of(a), sc_chunk_of(b));
    if (order != 0)
        return order;
    if (a.y != b.y)
        return SC_COMPARE(a.y, b.y);
    return SC_COMPARE(sc_column_index(a.x, a.z), sc_column_index(b.x, b.z));
}

static void put_digest(GString *out, const sc_digest_change *change) {
    sc_put_text(out, "{\"chunk\":[");
    sc_put_decimal(out, change->chunk.x);
    sc_put_decimal(g_string_append_c(out, ','), change->chunk.z);
    sc_put_text(out, "],\"layer\":\"");
    sc_put_text(out, sc_timeline_layer_name(change->layer));
    sc_put_text(out, "\"");
    if (change->layer < SC_SECTION_LAYERS) {
        sc_put_text(out, ",\"section\":");
        sc_put_decimal(out, change->section_y);
    }
    sc_put_text(out, ",\"digest\":\"");
    sc_put_bytes(out, sc_hash_hex(&change->digest).text, (size_t)2 * SC_HASH_BYTES);
    sc_put_text(out, "\"}");
}

static void put_change(GString *out, const sc_block_change *change) {
    sc_put_text(out, "{\"at\":[");
    sc_put_decimal(out, change->pos.x);
    sc_put_decimal(g_string_append_c(out, ','), change->pos.y);
    sc_put_decimal(g_string_append_c(out, ','), change->pos.z);
    sc_put_text(out, "],\"from\":\"");
    sc_put_text(out, change->from);
    sc_put_text(out, "\",\"to\":\"");
    sc_put_text(out, change->to);
    sc_put_text(out, "\"}");
}

// This runs in every tick, so it writes the JSON directly. Names of states and dimensions are
// checked when simctl first reads them, so none needs escaping.
void sc_timeline_append(GString *timeline, sc_tick_record *record) {
    if (record->digests.count == 0)
        return;
    SC_SORT(record->digests, sc_digest_change_compare);
    g_string_append_printf(timeline, "{\"tick\":%d,\"dimension\":\"%s\",\"digests\":[",
                           record->tick, record->dimension);
    for (size_t i = 0; i < record->digests.count; i++) {
        if (i > 0)
            g_string_append_c(timeline, ',');
        put_digest(timeline, &record->digests.items[i]);
    }
    sc_put_text(timeline, "],\"blocks\":[");
    for (size_t i = 0; i < record->blocks.count; i++) {
        if (i > 0)
            g_string_append_c(timeline, ',');
        put_change(timeline, &record->blocks.items[i]);
    }
    sc_put_text(timeline, "]}\n");
}

static sc_digest_change read_digest(const sc_doc *doc, const cJSON *json) {
    int32_t chunk[2];
    sc_doc_ints(doc, json, "chunk", SC_MAX_STORED_CHUNK, chunk, 2);
    sc_digest_change change = {.chunk = {chunk[0], chunk[1]}, .layer = SC_WHOLE_CHUNK};
    if (!sc_names_vanilla(sc_doc_text(doc, json, "layer"), "chunk"))
        change.layer =
            (sc_layer)sc_doc_choice(doc, json, "layer", "layer", sc_layer_names, SC_LAYERS);
    if (change.layer < SC_SECTION_LAYERS)
        change.section_y = sc_doc_int(doc, json, "section", INT8_MIN, INT8_MAX);
    if (!sc_hash_parse(sc_doc_text(doc, json, "digest"), &change.digest))
        sc_doc_fail(doc, json, "expected a digest of 64 hex digits");
    return change;
}

bool sc_timeline_next(sc_lines *timeline, const char *file, sc_tick_record *record,
                      sc_error *error) {
    sc_tick_record_clear(record);
    g_autoptr(GString) line = g_string_new("");
    if (!sc_next_line(timeline, line))
        return false;
    g_autofree char *name = g_strdup_printf("%s: timeline", file);
    g_autofree char *place = g_strdup_printf("%s:%d", name, timeline->number);
    record->parsed = sc_json_parse(line->str, line->len, name, timeline->number, error);
    sc_doc doc = SC_DOC(place, record->parsed, error);
    record->tick = sc_doc_int(&doc, doc.root, "tick", 0, INT32_MAX);
    record->dimension = sc_doc_text(&doc, doc.root, "dimension");
    const cJSON *digests = sc_doc_array(&doc, doc.root, "digests"),
                *blocks = sc_doc_array(&doc, doc.root, "blocks"), *entry;
    cJSON_ArrayForEach (entry, digests) {
        SC_PUSH(record->digests, read_digest(&doc, entry));
    }
    cJSON_ArrayForEach (entry, blocks) {
        int32_t at[3];
        sc_doc_ints(&doc, entry, "at", SC_MAX_STORED_CHUNK * 16, at, 3);
        SC_PUSH(record->blocks, (sc_block_change){{at[0], at[1], at[2]},
                                                  sc_doc_text(&doc, entry, "from"),
                                                  sc_doc_text(&doc, entry, "to")});
    }
    return !sc_failed(error);
}

void sc_tick_record_clear(sc_tick_record *record) {
    SC_LIST_FREE(record->digests);
    SC_LIST_FREE(record->blocks);
    cJSON_Delete(record->parsed);
    *record = (sc_tick_record){0};
}
