// A flat scene in which one feature is placed at a time, and a count of what it changed.
#pragma once

#include "tests/unit.h"
#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"

#include "sim/world/heightmap.h"

enum { GROUND_Y = 64, ROOF_Y = 80, SKY_Y = 96, SEEDS = 24 };

// Ground below GROUND_Y, then the filling up to ROOF_Y, then the roof up to SKY_Y.
typedef struct {
    sc_block ground, filling, roof;
    int32_t origin_y;
} scene;

typedef struct {
    sc_generator *generator;
    sc_chunk *chunk; // it stands for all nine, since a patch writes to copies
    sc_worldgen_region *region;
    sc_pos origin;
} flat_world;

static inline sc_block scene_block(scene layers, int32_t y) {
    if (y < GROUND_Y)
        return layers.ground;
    return y < ROOF_Y ? layers.filling : layers.roof;
}

static inline flat_world flat_world_open(sc_generator *generator, scene layers) {
    flat_world self = {
        generator,
        sc_chunk_create((sc_chunk_pos){0, 0}, generator->type.min_y, generator->type.height),
        sc_worldgen_region_create(&generator->world),
        {8, layers.origin_y, 8}};
    for (int32_t y = self.chunk->min_y; y < SKY_Y; y += 16)
        self.chunk->sections[(y - self.chunk->min_y) / 16].uniform =
            sc_default_state(scene_block(layers, y));
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        sc_heightmap_compute(self.chunk, (sc_heightmap_kind)kind);
    return self;
}

static inline void flat_world_close(flat_world *self) {
    sc_worldgen_region_free(self->region);
    sc_chunk_free(self->chunk);
}

// Compiles a configured feature from JSON that is written with single quotes.
static inline const sc_configured_feature *load_feature(sc_generator *generator, const char *text,
                                                        sc_error *error) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(cJSON) root = sc_json_parse(json, strlen(json), "the test", 1, error);
    assert_non_null(root);
    return sc_doc_configured_feature(&generator->features, &SC_DOC("the test", root, error), root,
                                     NULL);
}

static inline sc_worldgen_level *begin_decoration(flat_world *self, sc_set_order order) {
    sc_worldgen_level *level = &self->region->level;
    level->set_order = order;
    for (int i = 0; i < 9; i++)
        level->chunks[SC_WORLDGEN_RADIUS - 1 + i / 3][SC_WORLDGEN_RADIUS - 1 + i % 3] = self->chunk;
    sc_worldgen_region_open(self->region, SC_WRITE_PATCH);
    return level;
}

static inline bool place_feature(flat_world *self, const char *text, int64_t seed) {
    sc_error error = {0};
    const sc_configured_feature *feature = load_feature(self->generator, text, &error);
    assert_string_equal(error.message, "");
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO_BITS, seed);
    return sc_place_configured_feature(&self->region->level, feature, &random, self->origin);
}

// The positions that no longer hold what the scene had. The caller owns the list.
static inline sc_positions changed_positions(const flat_world *self) {
    g_auto(sc_pos_set) changed = {.order = SC_SET_ORDER_INSERTION};
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        for (size_t i = 0; i < self->region->parts[part].blocks.count; i++) {
            sc_block_edit edit = self->region->parts[part].blocks.items[i];
            sc_pos pos = {(part % 3 - 1) * 16 + edit.column % 16, edit.y,
                          (part / 3 - 1) * 16 + edit.column / 16};
            if (sc_worldgen_get_block(&self->region->level, pos) !=
                sc_chunk_get(self->chunk, pos.x, pos.y, pos.z))
                sc_pos_set_add(&changed, pos);
        }
    return sc_pos_set_list(&changed);
}

static inline void end_decoration(flat_world *self) {
    sc_edits patch[SC_PATCH_PARTS];
    sc_worldgen_region_close(self->region, patch);
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&patch[part]);
}
