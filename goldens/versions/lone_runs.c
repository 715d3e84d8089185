#include "goldens/versions/lone_runs.h"

#include "goldens/compare/compare_cells.h"
#include "goldens/versions/run_result.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/decorate.h"

// One world's 3 by 3 chunks, numbered as the parts of a patch are.
typedef struct {
    const sc_generator *generator;
    sc_area area;
    sc_chunk *chunks[SC_PATCH_PARTS];
    sc_worldgen_region *region;
    sc_run_result result; // of the latest run
} ground;

struct sc_lone_runs {
    ground sides[2];
    sc_chunk_pos centre;
    size_t placed; // how many features of the expected world's plan the ground has been given
};

static bool keep_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    ground *side = context;
    sc_chunk_pos corner = side->area.min;
    side->chunks[chunk->pos.x - corner.x + (chunk->pos.z - corner.z) * 3] = sc_chunk_copy(chunk);
    return true;
}

// Gives a chunk the blocks of another. It keeps its own biomes, since each world numbers them in
// its own way. Returns false if the two differ in more than their blocks.
static bool take_blocks(sc_chunk **own, const sc_chunk *other) {
    if ((*own)->min_y != other->min_y || (*own)->section_count != other->section_count ||
        sc_count_different_biomes(other, *own))
        return false;
    g_autoptr(sc_chunk) replaced = *own;
    *own = sc_chunk_copy(other);
    (*own)->data_version = replaced->data_version;
    (*own)->biome_names = replaced->biome_names;
    for (int32_t i = 0; i < other->section_count; i++)
        memcpy((*own)->sections[i].biomes, replaced->sections[i].biomes,
               sizeof other->sections[i].biomes);
    return true;
}

sc_lone_runs *sc_lone_runs_create(const sc_world_pair *worlds, sc_chunk_pos chunk,
                                  sc_error *error) {
    g_autoptr(sc_lone_runs) runs = g_new0(sc_lone_runs, 1);
    runs->centre = chunk;
    for (int i = 0; i < 2; i++) {
        ground *side = &runs->sides[i];
        *side = (ground){worlds->generators[i], sc_area_around(chunk, 1),
                         .region = sc_worldgen_region_create(&worlds->generators[i]->world)};
        side->region->level.set_order = worlds->job.set_order;
        sc_job job = {.status = SC_STATUS_CARVERS,
                      .threads = worlds->job.threads,
                      .sink = keep_chunk,
                      .context = side};
        if (!sc_run_ladder(side->generator,
                           &(sc_ladder_job){.job = job, .areas = &side->area, .area_count = 1},
                           error))
            return NULL;
    }
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        sc_heightmaps_compute_live(runs->sides[0].chunks[part]);
        if (!take_blocks(&runs->sides[1].chunks[part], runs->sides[0].chunks[part]))
            return NULL;
    }
    return g_steal_pointer(&runs);
}

void sc_lone_runs_free(sc_lone_runs *runs) {
    for (int i = 0; runs && i < 2; i++) {
        for (int part = 0; part < SC_PATCH_PARTS; part++)
            sc_chunk_free(runs->sides[i].chunks[part]);
        g_clear_pointer(&runs->sides[i].region, sc_worldgen_region_free);
    }
    g_free(runs);
}

static void keep_result(void *context, const sc_feature_run *run) {
    ((ground *)context)->result = sc_result_of_run(run);
}

// The region writes to copies of the chunks, and leaves its changes in `patch`.
static void run_on_copies(ground *side, sc_chunk_pos centre, const sc_sorted_feature *feature,
                          sc_edits patch[SC_PATCH_PARTS]) {
    sc_worldgen_region *region = side->region;
    region->level.centre = centre;
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        region->level.chunks[SC_WORLDGEN_RADIUS - 1 + part % 3][SC_WORLDGEN_RADIUS - 1 + part / 3] =
            side->chunks[part];
    sc_feature_watcher watcher = {.ran = keep_result, .context = side};
    region->watcher = &watcher;
    sc_worldgen_region_open(region, SC_WRITE_PATCH);
    sc_run_planned(side->generator, region, feature);
    sc_worldgen_region_close(region, patch);
    region->watcher = NULL;
}

// Gives both worlds' ground the blocks of the expected world's next feature.
static void place_next(sc_lone_runs *runs) {
    sc_edits patch[SC_PATCH_PARTS];
    ground *expected = &runs->sides[0];
    run_on_copies(expected, runs->centre,
                  &expected->generator->sorted_features.items[runs->placed++], patch);
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        for (int i = 0; i < 2; i++)
            sc_edits_write_blocks(&patch[part].blocks, runs->sides[i].chunks[part]);
        sc_edits_clear(&patch[part]);
    }
}

static uint64_t run_alone(ground *side, sc_chunk_pos centre, const sc_sorted_feature *feature) {
    sc_edits patch[SC_PATCH_PARTS];
    run_on_copies(side, centre, feature, patch);
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&patch[part]);
    return side->result.hash;
}

bool sc_lone_runs_differ(sc_lone_runs *runs, const sc_sorted_feature *const features[2]) {
    while (runs->sides[0].generator->sorted_features.items + runs->placed < features[0])
        place_next(runs);
    sc_sorted_feature reseeded = *features[1];
    reseeded.step = features[0]->step;
    reseeded.index = features[0]->index;
    return run_alone(&runs->sides[0], runs->centre, features[0]) !=
           run_alone(&runs->sides[1], runs->centre, &reseeded);
}
