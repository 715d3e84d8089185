// The order is a topological sort of a graph. There is a vertex for each placed feature in each
// step that it appears in, and each biome adds an edge from each of its features to its next one.
//
// Many orders satisfy the graph, and since the order sets the seeds, this must give exactly the
// game's. That is a depth-first search, which takes both the starting vertices and each vertex's
// followers by step and then by first appearance. The order in which vertices finish is reversed.
#include "worldgen/features/feature_sorter.h"

#include "worldgen/features/types.h"

// The decoration steps that superflat worlds treat specially.
enum { LAKES = 1, UNDERGROUND_STRUCTURES = 3, SURFACE_STRUCTURES = 4, TOP_LAYER = 10 };
enum { MAX_FEATURES = 1 << 14 };

const char *const sc_decoration_step_names[SC_DECORATION_STEPS] = {
    "raw_generation",        "lakes",
    "local_modifications",   "underground_structures",
    "surface_structures",    "strongholds",
    "underground_ores",      "underground_decoration",
    "fluid_springs",         "vegetal_decoration",
    "top_layer_modification"};

typedef SC_LIST(int32_t) indices;

typedef struct {
    sc_sorted_feature feature;
    int32_t appearance;                  // ranks the feature by when it was first seen, in any step
    sc_biome_id first_biome;             // for error messages
    indices followers;                   // the vertices that some biome lists right after this one
    enum { UNSEEN, OPEN, SORTED } state; // OPEN while it is on the search's path
} vertex;

typedef struct {
    SC_LIST(vertex) vertices;
    int32_t previous; // the last vertex of the biome being added, or -1
    indices finished; // in the order in which the search left them
    const sc_biome_source *biomes;
    sc_error *error;
    sc_arena arena; // owns the lists, and those of the vertices
} graph;

// Returns the index of the vertex for that feature and step, adding it if it is new.
static int32_t vertex_for(graph *self, const sc_placed_feature *placed, int32_t step,
                          sc_biome_id biome) {
    int32_t count = (int32_t)self->vertices.count, appearance = count;
    for (int32_t i = 0; i < count; i++) {
        const vertex *known = &self->vertices.items[i];
        if (known->feature.placed != placed)
            continue;
        if (known->feature.step == step)
            return i;
        appearance = known->appearance;
    }
    if (count >= MAX_FEATURES)
        sc_fail_unsupported(self->error, "the biomes have over %d features", MAX_FEATURES);
    SC_PUSH_IN(&self->arena, self->vertices,
               (vertex){.feature = {.placed = placed, .step = step},
                        .appearance = appearance,
                        .first_biome = biome});
    return count;
}

static void add_feature(graph *self, sc_biome_id biome, int32_t step,
                        const sc_placed_feature *placed) {
    if (sc_failed(self->error))
        return;
    int32_t added = vertex_for(self, placed, step, biome);
    sc_biome_set_add(&self->vertices.items[added].feature.listed_by, biome);
    if (self->previous >= 0)
        SC_PUSH_IN(&self->arena, self->vertices.items[self->previous].followers, added);
    self->previous = added;
}

static void add_step(graph *self, sc_feature_loader *loader, sc_biome_id biome, int32_t step,
                     const cJSON *field) {
    sc_doc doc = self->biomes->biomes.items[biome].doc;
    doc.error = self->error;
    sc_placed_features list = sc_doc_placed_features(loader, &doc, field);
    for (int32_t i = 0; i < list.count; i++)
        add_feature(self, biome, step, list.items[i]);
}

// The biome's "features": an array with an entry for each step. Returns NULL if it has none.
static const cJSON *steps_of(const graph *self, sc_biome_id biome) {
    sc_doc doc = self->biomes->biomes.items[biome].doc;
    doc.error = self->error;
    return sc_json_get(doc.root, "features") ? sc_doc_array(&doc, doc.root, "features") : NULL;
}

static int by_rank(const void *a, const void *b, void *context) {
    const vertex *first = (const vertex *)context + *(const int32_t *)a,
                 *second = (const vertex *)context + *(const int32_t *)b;
    return first->feature.step != second->feature.step
               ? SC_COMPARE(first->feature.step, second->feature.step)
               : SC_COMPARE(first->appearance, second->appearance);
}

// Searches from each of the vertices in order of rank. Meeting an open vertex means a cycle.
static void visit_all(graph *self, indices list) {
    sc_sort(list.items, list.count, sizeof *list.items, by_rank, self->vertices.items);
    for (size_t i = 0; i < list.count && !sc_failed(self->error); i++) {
        vertex *next = &self->vertices.items[list.items[i]];
        if (next->state == OPEN)
            sc_fail(self->error, "%s: the biomes disagree on the order of features, around %s",
                    self->biomes->biomes.items[next->first_biome].doc.file,
                    next->feature.placed->id ? next->feature.placed->id : "one with no name");
        if (next->state != UNSEEN)
            continue;
        next->state = OPEN;
        visit_all(self, next->followers);
        next->state = SORTED;
        SC_PUSH_IN(&self->arena, self->finished, list.items[i]);
    }
}

static int by_step(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_sorted_feature *)a)->step, ((const sc_sorted_feature *)b)->step);
}

// Gives each feature its index within its step, and the biomes that list it in any step.
static void assign_indices_and_biomes(sc_sorted_features sorted) {
    for (size_t i = 0; i < sorted.count; i++) {
        sc_sorted_feature *feature = &sorted.items[i];
        feature->index = i > 0 && feature[-1].step == feature->step ? feature[-1].index + 1 : 0;
        for (size_t other = 0; other < sorted.count; other++) {
            if (sorted.items[other].placed != feature->placed)
                continue;
            for (size_t word = 0; word < G_N_ELEMENTS(feature->biomes.bits); word++)
                feature->biomes.bits[word] |= sorted.items[other].listed_by.bits[word];
        }
    }
}

// Returns the sorted features, and frees the graph.
static sc_sorted_features sort(graph *self) {
    SC_AUTO indices all = {0};
    for (size_t i = 0; i < self->vertices.count; i++)
        SC_PUSH(all, (int32_t)i);
    visit_all(self, all);
    sc_sorted_features sorted = {0};
    for (size_t i = self->finished.count; i > 0; i--)
        SC_PUSH(sorted, self->vertices.items[self->finished.items[i - 1]].feature);
    SC_SORT(sorted, by_step);
    assign_indices_and_biomes(sorted);
    sc_arena_free(&self->arena);
    return sorted;
}

sc_sorted_features sc_sort_features(sc_feature_loader *loader, sc_error *error) {
    graph self = {.biomes = loader->world->biomes, .error = error};
    for (size_t biome = 0; biome < self.biomes->biomes.count; biome++) {
        const cJSON *steps = steps_of(&self, (sc_biome_id)biome), *field;
        int32_t step = 0;
        self.previous = -1;
        cJSON_ArrayForEach (field, steps)
            add_step(&self, loader, (sc_biome_id)biome, step++, field);
    }
    return sort(&self);
}

static void add_lakes(graph *self, sc_feature_loader *loader, const sc_doc *doc) {
    static const char *const ids[] = {"lake_lava_underground", "lake_lava_surface"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(cJSON) id = cJSON_CreateString(ids[i]);
        add_feature(self, 0, LAKES, sc_doc_placed_feature(loader, doc, id, NULL));
    }
}

// A superflat layer that neither blocks motion nor holds a fluid is left out by the noise step. The
// game places it last, as a fill_layer feature, so that it does not get in the way of other
// features.
static void add_open_layers(graph *self, sc_feature_loader *loader, const sc_flat_layers *layers) {
    for (size_t y = 0; y < layers->count; y++) {
        if (sc_state_has(layers->items[y], SC_BLOCKS_MOTION | SC_HAS_FLUID))
            continue;
        sc_fill_layer_config layer = {(int32_t)y, layers->items[y]};
        sc_configured_feature fill = {sc_feature_type_find("fill_layer"),
                                      sc_arena_copy(loader->arena, &layer, sizeof layer)};
        sc_placed_feature *placed = SC_NEW_CONFIG(loader, sc_placed_feature);
        placed->feature = sc_arena_copy(loader->arena, &fill, sizeof fill);
        add_feature(self, 0, TOP_LAYER, placed);
    }
}

// The biome's features run only if "features" is set, and never in the two steps of structures. A
// world of nothing but air gets them only if its biome is the void. "lakes" replaces the biome's
// lakes with the two lava lakes.
//
// Unverified: no capture holds the features of a superflat world. This rests on the project's own
// tests.
sc_sorted_features sc_sort_flat_features(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json, const sc_flat_layers *layers) {
    graph self = {.previous = -1, .biomes = loader->world->biomes, .error = doc->error};
    bool has_lakes = sc_doc_flag(doc, json, "lakes"), is_void = true;
    for (size_t y = 0; y < layers->count; y++)
        is_void &= layers->items[y] == SC_AIR;
    bool has_features = sc_doc_flag(doc, json, "features") &&
                        (!is_void || sc_biome_find(self.biomes, "minecraft:the_void") == 0);
    const cJSON *steps = has_features ? steps_of(&self, 0) : NULL;
    for (int32_t step = 0; step < MAX(cJSON_GetArraySize(steps), SC_DECORATION_STEPS); step++) {
        const cJSON *field = cJSON_GetArrayItem(steps, step);
        if (step == LAKES && has_lakes)
            add_lakes(&self, loader, doc);
        else if (field && step != UNDERGROUND_STRUCTURES && step != SURFACE_STRUCTURES)
            add_step(&self, loader, 0, step, field);
        if (step == TOP_LAYER)
            add_open_layers(&self, loader, layers);
    }
    return sort(&self);
}
