// Decorating a chunk, which the game calls applyBiomeDecoration.
//
// The chunk gets a decoration seed from the world's seed and its position. Each decoration step
// (GenerationStep.Decoration) first places its structures, and then each placed feature that a
// biome of the 3 by 3 chunks lists for that step. The random source is seeded again before every
// feature, from the decoration seed, the step and the feature's index in the plan, so skipping a
// feature does not shift the draws of the next.
#include "worldgen/ladder/decorate.h"

// The state that lasts through the decoration of one chunk.
typedef struct {
    sc_worldgen_region *region;
    sc_pos origin;
    int64_t seed; // the decoration seed
    sc_random random;
} decoration;

static decoration start(const sc_generator *generator, sc_worldgen_region *region) {
    sc_pos origin = {region->level.centre.x * 16, region->level.min_y, region->level.centre.z * 16};
    return (decoration){
        .region = region,
        .origin = origin,
        .seed = sc_decoration_seed(SC_RANDOM_XOROSHIRO_BITS, generator->seed, origin.x, origin.z)};
}

// Returns every biome that is stored anywhere in the 3 by 3 chunks.
static sc_biome_set biomes_around(const sc_worldgen_level *level) {
    sc_biome_set present = {0};
    for (int i = 0; i < 9; i++) {
        const sc_chunk *chunk =
            level->chunks[SC_WORLDGEN_RADIUS - 1 + i / 3][SC_WORLDGEN_RADIUS - 1 + i % 3];
        for (const sc_section *section = chunk->sections;
             section < chunk->sections + chunk->section_count; section++) {
            const sc_biome_id *biomes = section->biomes;
            // An array that equals itself shifted by one holds a single value.
            bool is_uniform =
                memcmp(biomes, biomes + 1, sizeof section->biomes - sizeof *biomes) == 0;
            for (int cell = 0; cell < (is_uniform ? 1 : SC_SECTION_BIOMES); cell++)
                sc_biome_set_add(&present, biomes[cell]);
        }
    }
    return present;
}

static bool overlap(const sc_biome_set *a, const sc_biome_set *b) {
    uint64_t common = 0;
    for (size_t word = 0; word < G_N_ELEMENTS(a->bits); word++)
        common |= a->bits[word] & b->bits[word];
    return common != 0;
}

static bool holds_all(const sc_biome_set *set, const sc_biome_set *wanted) {
    uint64_t missing = 0;
    for (size_t word = 0; word < G_N_ELEMENTS(set->bits); word++)
        missing |= wanted->bits[word] & ~set->bits[word];
    return missing == 0;
}

// Counts the draws that take one state of xoroshiro to another, for the watcher's report.
static int64_t steps_between(sc_random from, const sc_random *to) {
    int64_t steps = 0;
    for (; from.low != to->low || from.high != to->high; steps++)
        sc_xoroshiro_step(&from);
    return steps;
}

// Runs one placed feature. `filter` holds the biomes that its biome filter lets through, or is NULL
// if every position would pass.
static void run(decoration *self, const sc_sorted_feature *planned, const sc_biome_set *filter) {
    sc_worldgen_region *region = self->region;
    const sc_placed_feature *placed = planned->placed;
    // The game calls this setFeatureSeed. The factor keeps the steps' seeds apart.
    int64_t seed = sc_wrap_add64(self->seed, planned->index + 10000LL * planned->step);
    sc_random seeded = sc_random_seeded(SC_RANDOM_XOROSHIRO_BITS, seed);
    // Only the generator's state is replaced. As in the game, a spare Gaussian that one feature
    // left behind goes to the next.
    self->random.kind = seeded.kind;
    self->random.low = seeded.low;
    self->random.high = seeded.high;
    sc_worldgen_begin(&region->level, sc_placed_feature_name(placed), seed);
    region->run.placed = placed;
    sc_random before = self->random;
    sc_place_in_biomes(&region->level, placed, filter, &self->random, self->origin);
    if (!region->watcher)
        return;
    region->run.step = planned->step;
    region->run.index = planned->index;
    region->run.draws_gaussians = before.has_spare_gaussian != self->random.has_spare_gaussian ||
                                  before.spare_gaussian != self->random.spare_gaussian;
    region->run.draws = steps_between(seeded, &self->random);
    sc_worldgen_region_end_run(region);
}

void sc_run_planned(const sc_generator *generator, sc_worldgen_region *region,
                    const sc_sorted_feature *planned) {
    decoration self = start(generator, region);
    run(&self, planned, &planned->biomes);
}

void sc_decorate(const sc_generator *generator, sc_worldgen_region *region,
                 sc_structure_finder *structure_finder, sc_settled_pieces *settled) {
    decoration self = start(generator, region);
    sc_biome_set present = biomes_around(&region->level);
    const sc_sorted_features *plan = &generator->sorted_features;
    size_t next = 0;
    // A biome may list more steps than the game has names for. Those have no structures.
    for (int32_t step = 0; step < SC_DECORATION_STEPS || next < plan->count; step++) {
        region->run.step = step;
        if (structure_finder && step < SC_DECORATION_STEPS)
            sc_place_structures(structure_finder, &region->level, region->level.centre, self.seed,
                                step, settled);
        sc_worldgen_region_end_run(region);
        for (; next < plan->count && plan->items[next].step == step; next++) {
            const sc_sorted_feature *planned = &plan->items[next];
            if (overlap(&planned->listed_by, &present))
                run(&self, planned,
                    holds_all(&planned->biomes, &present) ? NULL : &planned->biomes);
        }
    }
}
