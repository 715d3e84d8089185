#include "tests/unit.h"
#include "worldgen/ladder/generator.h"
#include "worldgen/structures/piece.h"
#include "worldgen/structures/structure_lookup.h"

// Of seed 13579.
static const sc_chunk_pos hut_chunk = {54, 364};

typedef struct {
    sc_generator *generator;
    sc_structure_finder *structure_finder;
    sc_chunk *chunk;
} world;

static world open_world(sc_chunk_pos chunk) {
    g_strfreev(capture_lines("README.md"));
    const char *folder = g_getenv("SIMCTL_CAPTURES");
    g_autofree char *pack =
        g_build_filename(folder ? folder : "../shared/vanilla", "pack-26.2.zip", NULL);
    sc_error error = {0};
    sc_generator_options options = sc_default_generator_options();
    options.seed = 13579;
    options.packs = (const char *[]){pack, NULL};
    world made = {sc_generator_create(&options, &error), .chunk = sc_chunk_create(chunk, 0, 16)};
    made.structure_finder = sc_structure_finder_create(made.generator->structures);
    sc_record_structures(made.structure_finder, made.chunk, SC_STATUS_STRUCTURE_REFERENCES);
    return made;
}

static void close_world(world *self) {
    sc_chunk_free(self->chunk);
    sc_structure_finder_free(self->structure_finder);
    sc_generator_free(self->generator);
}

static const sc_nbt *find_saved(void *context, sc_chunk_pos chunk) {
    const world *self = context;
    return sc_chunk_pos_equal(chunk, self->chunk->pos) ? self->chunk->structures : NULL;
}

// The first mob of the override, which must be the same from the save and from the generator.
static const char *first_mob(world *self, sc_pos pos, const char *category) {
    SC_AUTO sc_structure_matches laid_out = sc_structures_at(self->structure_finder, pos);
    SC_AUTO sc_structure_matches saved =
        sc_saved_structures_at(self->structure_finder, find_saved, self, pos);
    sc_error error = {0};
    sc_doc doc = {.error = &error};
    const cJSON *spawns = sc_spawn_override(&laid_out, category, &doc);
    assert_int_equal(laid_out.count, saved.count);
    assert_ptr_equal(spawns, sc_spawn_override(&saved, category, &doc));
    return spawns ? sc_doc_text(&doc, spawns->child, "type") : "the biome's";
}

static void a_piece_overrides_spawns_only_inside_it(void **unused) {
    world self = open_world(hut_chunk);
    sc_pos corner =
        sc_starts_in(self.structure_finder, sc_area_around(hut_chunk, 0))->items[0]->box.low;
    assert_string_equal(first_mob(&self, corner, "monster"), "minecraft:witch");
    assert_string_equal(first_mob(&self, corner, "creature"), "minecraft:cat");
    assert_string_equal(first_mob(&self, corner, "ambient"), "the biome's");
    assert_string_equal(first_mob(&self, sc_below(corner), "monster"), "the biome's");
    close_world(&self);
}

static void a_whole_box_overrides_spawns_with_or_without_the_starts_chunk(void **unused) {
    for (int32_t x = -138; x <= -137; x++) {
        sc_chunk_pos outpost = {-138, 83};
        world self = open_world((sc_chunk_pos){x, outpost.z});
        int32_t top =
            sc_starts_in(self.structure_finder, sc_area_around(outpost, 0))->items[0]->box.high.y;
        sc_pos pos = {x * 16, top, outpost.z * 16};
        assert_string_equal(first_mob(&self, pos, "monster"), "minecraft:pillager");
        assert_string_equal(first_mob(&self, sc_above(pos), "monster"), "the biome's");
        close_world(&self);
    }
}

RUN_TESTS(cmocka_unit_test(a_piece_overrides_spawns_only_inside_it),
          cmocka_unit_test(a_whole_box_overrides_spawns_with_or_without_the_starts_chunk))
