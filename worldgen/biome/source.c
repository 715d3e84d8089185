#include "worldgen/biome/source.h"

#include "sim/data/identifier.h"
#include "sim/data/tags.h"

typedef struct {
    sc_biome_source *source;
    sc_packs *packs;
    sc_arena *arena;
    const sc_doc *doc;
} reader;

int32_t sc_biome_find(const sc_biome_source *source, const char *id) {
    const char *wanted = sc_short_name(id);
    char initial = g_ascii_tolower(wanted[0]);
    for (size_t i = 0; i < source->names.count; i++) {
        const char *name = sc_short_name(source->names.items[i]);
        if (name[0] == initial && g_ascii_strcasecmp(name, wanted) == 0)
            return (int32_t)i;
    }
    return -1;
}

static void load_biome(const reader *in, const cJSON *blamed, const char *id) {
    static const char *const modifiers[] = {"none", "frozen"};
    if (in->source->names.count == SC_MAX_BIOMES)
        sc_doc_fail(in->doc, blamed, "more than %d biomes in a dimension", SC_MAX_BIOMES);
    if (!sc_packs_has(in->packs, "worldgen/biome", id))
        sc_doc_fail(in->doc, blamed, "no pack has the worldgen/biome \"%s\"", id);
    sc_biome biome = {0};
    if (!sc_packs_read(in->packs, "worldgen/biome", id, &biome.doc, in->doc->error))
        return;
    biome.temperature = sc_doc_float(&biome.doc, biome.doc.root, "temperature");
    biome.has_precipitation = sc_doc_flag(&biome.doc, biome.doc.root, "has_precipitation");
    biome.has_frozen_patches = sc_json_get(biome.doc.root, "temperature_modifier") &&
                               sc_doc_choice(&biome.doc, biome.doc.root, "temperature_modifier",
                                             "temperature modifier", modifiers, 2) == 1;
    g_autofree char *name = sc_identifier(id);
    SC_PUSH_IN(in->arena, in->source->names, sc_arena_text(in->arena, name));
    SC_PUSH_IN(in->arena, in->source->biomes, biome);
}

// Appends a choice, and loads its biome if that is new. An error is reported at `blamed`.
static void add_choice(const reader *in, const cJSON *blamed, const char *id) {
    int32_t known = sc_biome_find(in->source, id);
    size_t biome = known >= 0 ? (size_t)known : in->source->names.count;
    SC_PUSH_IN(in->arena, in->source->choices, (sc_biome_id)biome);
    if (known < 0)
        load_biome(in, blamed, id);
}

sc_climate_range sc_doc_climate_range(const sc_doc *doc, const cJSON *field) {
    const cJSON *low = field, *high = field;
    if (cJSON_IsArray(field) && cJSON_GetArraySize(field) == 2) {
        low = field->child;
        high = low->next;
    } else if (cJSON_IsObject(field)) {
        low = sc_doc_field(doc, field, "min");
        high = sc_doc_field(doc, field, "max");
    }
    float min = sc_doc_float(doc, low, NULL), max = sc_doc_float(doc, high, NULL);
    if (min >= -2 && min <= max && max <= 2)
        return sc_climate_span(min, max);
    sc_doc_fail(doc, field, "expected a rising range within -2 to 2");
    return sc_climate_span(0, 0);
}

sc_climate_row sc_doc_climate_row(const sc_doc *doc, const cJSON *parameters) {
    static const char *const keys[SC_ROW_AXES] = {
        "temperature", "humidity", "continentalness", "erosion", "depth", "weirdness", "offset"};
    sc_climate_row row = {0};
    for (int axis = 0; axis < SC_ROW_AXES; axis++)
        row.ranges[axis] = sc_doc_climate_range(doc, sc_doc_field(doc, parameters, keys[axis]));
    return row;
}

static void read_listed_rows(const reader *in, const cJSON *json) {
    const cJSON *entries = sc_doc_array(in->doc, json, "biomes"), *entry;
    cJSON_ArrayForEach (entry, entries) {
        const char *biome = sc_doc_text(in->doc, entry, "biome");
        sc_climate_row row =
            sc_doc_climate_row(in->doc, sc_doc_object(in->doc, entry, "parameters"));
        row.biome = biome;
        SC_PUSH_IN(in->arena, in->source->rows, row);
        add_choice(in, entry, row.biome);
    }
}

static void read_preset_rows(const reader *in, const cJSON *field) {
    static const char *const presets[] = {"overworld", "nether"};
    sc_doc doc;
    const cJSON *list = sc_packs_resolve(
        in->packs, "worldgen/multi_noise_biome_source_parameter_list", in->doc, field, &doc);
    sc_climate_parameter_list *rows = &in->source->rows;
    bool is_overworld = sc_doc_choice(&doc, list, "preset", "biome preset", presets, 2) == 0;
    *rows = is_overworld ? sc_overworld_climate(sc_packs_game(in->packs)) : sc_nether_climate();
    SC_OWN(in->arena, *rows);
    for (size_t i = 0; i < rows->count && !sc_failed(doc.error); i++)
        add_choice(in, field, rows->items[i].biome);
}

static void read_checkerboard(const reader *in, const cJSON *json) {
    const cJSON *field = sc_doc_field(in->doc, json, "biomes"), *entry;
    // At a scale of 0 a square is one chunk, which is 2^2 quarts.
    int32_t scale = sc_json_get(json, "scale") ? sc_doc_int(in->doc, json, "scale", 0, 62) : 2;
    in->source->square_shift = 2 + scale;
    if (cJSON_IsArray(field)) {
        // A biome may be listed twice, and then has two squares.
        cJSON_ArrayForEach (entry, field) {
            add_choice(in, entry, sc_doc_text(in->doc, entry, NULL));
        }
        return;
    }
    g_autoptr(GPtrArray) ids = sc_doc_id_set(in->packs, "worldgen/biome", in->doc, field);
    for (guint i = 0; i < ids->len; i++)
        add_choice(in, field, ids->pdata[i]);
}

void sc_biome_source_read_fixed(sc_biome_source *source, sc_packs *packs, sc_arena *arena,
                                const sc_doc *doc, const cJSON *field) {
    source->type = SC_BIOMES_FIXED;
    add_choice(&(reader){source, packs, arena, doc}, field, sc_doc_text(doc, field, NULL));
}

void sc_biome_source_read(sc_biome_source *source, sc_packs *packs, sc_arena *arena,
                          const sc_doc *doc, const cJSON *json) {
    static const char *const rules[] = {"fixed", "checkerboard", "multi_noise", "the_end"};
    static const char *const end_biomes[] = {
        [SC_END_CENTRE] = "the_end",        [SC_END_HIGHLANDS] = "end_highlands",
        [SC_END_MIDLANDS] = "end_midlands", [SC_END_SMALL_ISLANDS] = "small_end_islands",
        [SC_END_BARRENS] = "end_barrens",
    };
    reader in = {source, packs, arena, doc};
    source->type = (sc_biome_source_type)sc_doc_choice(doc, json, "type", "biome source", rules,
                                                       G_N_ELEMENTS(rules));
    if (source->type == SC_BIOMES_FIXED) {
        sc_biome_source_read_fixed(source, packs, arena, doc, sc_doc_field(doc, json, "biome"));
    } else if (source->type == SC_BIOMES_CHECKERBOARD) {
        read_checkerboard(&in, json);
    } else if (source->type == SC_BIOMES_END) {
        for (size_t i = 0; i < G_N_ELEMENTS(end_biomes); i++)
            add_choice(&in, json, end_biomes[i]);
    } else if (sc_json_get(json, "preset")) {
        read_preset_rows(&in, sc_json_get(json, "preset"));
    } else {
        read_listed_rows(&in, json);
    }
    if (source->choices.count == 0)
        sc_doc_fail(doc, json, "a biome source needs a biome");
    if (source->type == SC_BIOMES_MULTI_NOISE && !sc_failed(doc->error))
        source->index = sc_climate_index_create(&source->rows, sc_packs_game(packs));
}

void sc_biome_source_clear(sc_biome_source *source) {
    sc_climate_index_free(source->index);
}

sc_biome_set sc_doc_biome_set(const sc_biome_source *source, sc_packs *packs, const sc_doc *doc,
                              const cJSON *field) {
    sc_biome_set set = {0};
    g_autoptr(GPtrArray) ids = sc_doc_id_set(packs, "worldgen/biome", doc, field);
    for (guint i = 0; i < ids->len; i++) {
        int32_t biome = sc_biome_find(source, ids->pdata[i]);
        if (biome >= 0)
            sc_biome_set_add(&set, (sc_biome_id)biome);
    }
    return set;
}
