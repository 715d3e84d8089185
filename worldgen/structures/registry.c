// Reading structures (worldgen/structure) and structure sets (worldgen/structure_set) from the
// packs.
#include "worldgen/structures/registry.h"

#include "sim/data/identifier.h"
#include "worldgen/structures/built/types.h"
#include "worldgen/structures/jigsaw/jigsaw.h"
#include "worldgen/structures/templated/types.h"

static const sc_structure_type *find_type(const sc_doc *doc) {
    static const sc_structure_type *const own[] = {
        &sc_jigsaw_type,     &sc_end_city_type,      &sc_igloo_type,     &sc_nether_fossil_type,
        &sc_ocean_ruin_type, &sc_ruined_portal_type, &sc_shipwreck_type, NULL};
    const sc_structure_type *const *const tables[] = {own, sc_built_structure_types};
    const char *name = sc_doc_text(doc, doc->root, "type");
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const sc_structure_type *const *type = tables[i]; *type; type++)
            if (sc_names_vanilla(name, (*type)->name))
                return *type;
    sc_doc_fail(doc, sc_json_get(doc->root, "type"), "unknown structure type \"%s\"", name);
    return NULL;
}

static sc_structure_reader reader_for(sc_structures *structures, const sc_doc *doc,
                                      const cJSON *json) {
    const sc_structure_world *world = &structures->world;
    return (sc_structure_reader){.doc = doc,
                                 .json = json,
                                 .packs = world->packs,
                                 .arena = &structures->arena,
                                 .biomes = world->biomes,
                                 .templates = world->templates,
                                 .heights =
                                     world->settings ? world->settings->anchors : world->dimension,
                                 .pools = structures->pools};
}

// Reads the type of a structure and all that depends on it, once. That is skipped for a structure
// with no biome in this dimension, which can never start here.
static void read_details(sc_structures *structures, sc_structure *structure) {
    static const char *const adaptations[] = {"none", "bury", "beard_thin", "beard_box",
                                              "encapsulate"};
    const sc_doc *doc = &structure->doc;
    bool has_no_biome = memcmp(&structure->biomes, &(sc_biome_set){0}, sizeof(sc_biome_set)) == 0;
    if (structure->type || sc_failed(doc->error) || has_no_biome)
        return;
    structure->type = find_type(doc);
    if (!structure->type)
        return;
    if (sc_json_get(doc->root, "terrain_adaptation"))
        structure->adaptation = (sc_terrain_adaptation)sc_doc_choice(
            doc, doc->root, "terrain_adaptation", "terrain adaptation", adaptations, 5);
    if (structure->adaptation != SC_ADAPT_NONE && structures->world.graph->names_beardifier)
        sc_doc_unsupported(
            doc, sc_json_get(doc->root, "terrain_adaptation"),
            "terrain adaptation is not supported where a density function names the beardifier");
    int32_t reach = structure->type->reach_blocks;
    sc_structure_reader reader = reader_for(structures, doc, doc->root);
    reader.reach_blocks = &reach;
    if (structure->type->read)
        structure->config = structure->type->read(&reader);
    int32_t margin = structure->adaptation == SC_ADAPT_NONE ? 0 : SC_BEARD_REACH;
    structure->reach_chunks =
        reach ? MIN((reach + margin + 15) / 16, SC_FARTHEST_START) : SC_FARTHEST_START;
}

// Sorts as the game's registries are filled: by file name, and only then by namespace. The order is
// behaviour, because a structure's index in its decoration step seeds its random source.
static int compare_ids(const void *first, const void *second, void *unused) {
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    g_autofree char *a_file = g_strconcat(strchr(a, ':'), ".json", NULL),
                    *b_file = g_strconcat(strchr(b, ':'), ".json", NULL);
    int order = strcmp(a_file, b_file);
    return order ? order : strcmp(a, b);
}

// Reads the biomes and the decoration step of every structure, even of those that cannot start
// here, since they count in the indices of the others.
static void read_structures(sc_structures *structures, sc_error *error) {
    static const char *const steps[] = {"raw_generation",        "lakes",
                                        "local_modifications",   "underground_structures",
                                        "surface_structures",    "strongholds",
                                        "underground_ores",      "underground_decoration",
                                        "fluid_springs",         "vegetal_decoration",
                                        "top_layer_modification"};
    const sc_structure_world *world = &structures->world;
    g_autoptr(GPtrArray) ids = sc_packs_list(world->packs, "worldgen/structure");
    sc_sort(ids->pdata, ids->len, sizeof(char *), compare_ids, NULL);
    structures->all = SC_ARENA_NEW(&structures->arena, sc_structure, ids->len);
    int32_t in_step[G_N_ELEMENTS(steps)] = {0};
    for (guint i = 0; i < ids->len; i++) {
        sc_structure *structure = &structures->all[structures->count++];
        const sc_doc *doc = &structure->doc;
        structure->index = (int32_t)i;
        structure->id = sc_arena_text(&structures->arena, ids->pdata[i]);
        if (!sc_packs_read(world->packs, "worldgen/structure", structure->id, &structure->doc,
                           error))
            return;
        structure->biomes = sc_doc_biome_set(world->biomes, world->packs, doc,
                                             sc_doc_field(doc, doc->root, "biomes"));
        structure->step = sc_doc_choice(doc, doc->root, "step", "step", steps, G_N_ELEMENTS(steps));
        if (sc_failed(error))
            return;
        structure->index_in_step = in_step[structure->step]++;
    }
}

static sc_structure *find_structure(sc_structures *structures, const sc_doc *doc,
                                    const cJSON *entry) {
    g_autofree char *id = sc_identifier(sc_doc_text(doc, entry, "structure"));
    for (size_t i = 0; i < structures->count; i++)
        if (strcmp(structures->all[i].id, id) == 0)
            return &structures->all[i];
    sc_doc_fail(doc, sc_json_get(entry, "structure"), "no pack has the structure \"%s\"", id);
    return NULL;
}

// Reads a set's weighted structures. The bound on each weight keeps their sum within an int.
static void read_entries(sc_structures *structures, sc_structure_set *set, const sc_doc *doc) {
    const cJSON *entries = sc_doc_array(doc, doc->root, "structures"), *entry;
    set->entries =
        SC_ARENA_NEW(&structures->arena, sc_set_entry, (size_t)cJSON_GetArraySize(entries));
    int32_t total = 0;
    cJSON_ArrayForEach (entry, entries) {
        sc_structure *structure = find_structure(structures, doc, entry);
        int32_t weight = sc_doc_int(doc, entry, "weight", 1, INT32_MAX - MAX(total, 1));
        if (sc_failed(doc->error))
            return;
        total += weight;
        read_details(structures, structure);
        set->entries[set->entry_count++] = (sc_set_entry){structure, weight};
        if (structure->type)
            set->reach_chunks = MAX(set->reach_chunks, structure->reach_chunks);
    }
}

static bool is_listed(GPtrArray *ids, const char *id, guint *index) {
    g_autofree char *full = sc_identifier(id);
    return g_ptr_array_find_with_equal_func(ids, full, g_str_equal, index);
}

// Reads an exclusion zone. Testing one tests the other set's zone in turn, so chains are limited.
static void read_exclusion(sc_structures *structures, sc_structure_set *set, const sc_doc *doc,
                           const cJSON *zone, GPtrArray *ids) {
    enum { LONGEST_CHAIN = 4 };
    const char *other = sc_doc_text(doc, zone, "other_set");
    guint index;
    set->exclusion_chunks = sc_doc_int(doc, zone, "chunk_count", 1, 16);
    if (!is_listed(ids, other, &index)) {
        sc_doc_fail(doc, zone, "no pack has the structure set \"%s\"", other);
        return;
    }
    set->exclusion_set = &structures->sets[index];
    int links = 0;
    for (const sc_structure_set *link = set; link->exclusion_set && links <= LONGEST_CHAIN;
         link = link->exclusion_set)
        links++;
    if (links > LONGEST_CHAIN)
        sc_doc_fail(doc, zone, "exclusion zones form a circle, or a chain of more than %d",
                    LONGEST_CHAIN);
}

// Reads every structure set. One that a flat world's "structure_overrides" leaves out gets no
// structures, but still has its placement, which another set's exclusion zone may ask about.
static void read_sets(sc_structures *structures, sc_error *error) {
    const sc_structure_world *world = &structures->world;
    const cJSON *overrides = sc_json_get(world->flat_settings, "structure_overrides");
    g_autoptr(GPtrArray) ids = sc_packs_list(world->packs, "worldgen/structure_set");
    g_autoptr(GPtrArray) allowed = overrides ? sc_doc_id_set(world->packs, "worldgen/structure_set",
                                                             &world->flat_doc, overrides)
                                             : NULL;
    structures->sets = SC_ARENA_NEW(&structures->arena, sc_structure_set, ids->len);
    structures->set_count = ids->len;
    sc_doc doc;
    for (guint i = 0;
         i < ids->len && !sc_failed(error) &&
         sc_packs_read(world->packs, "worldgen/structure_set", ids->pdata[i], &doc, error);
         i++) {
        sc_structure_set *set = &structures->sets[i];
        *set = (sc_structure_set){.index = (int32_t)i, .seed = world->seed, .reach_chunks = -1};
        sc_structure_reader reader =
            reader_for(structures, &doc, sc_doc_object(&doc, doc.root, "placement"));
        sc_read_placement(set, &reader, world->layers ? 0 : world->seed);
        if (set->placement == SC_DIMENSION_ORIGIN)
            set->origin = world->find_origin(world->generator);
        else if (sc_json_get(reader.json, "exclusion_zone"))
            read_exclusion(structures, set, &doc,
                           sc_doc_object(&doc, reader.json, "exclusion_zone"), ids);
        if (!allowed || is_listed(allowed, ids->pdata[i], NULL))
            read_entries(structures, set, &doc);
    }
}

sc_structures *sc_structures_load(const sc_structure_world *world, sc_error *error) {
    sc_structures *structures = g_new0(sc_structures, 1);
    structures->world = *world;
    structures->cache = sc_start_cache_create();
    structures->pools = sc_pools_create(world->features);
    read_structures(structures, error);
    if (!sc_failed(error))
        read_sets(structures, error);
    return structures;
}

void sc_structures_free(sc_structures *structures) {
    if (!structures)
        return;
    sc_start_cache_free(structures->cache);
    sc_pools_free(structures->pools);
    sc_arena_free(&structures->arena);
    g_free(structures);
}
