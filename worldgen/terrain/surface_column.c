#include "worldgen/terrain/surface_column.h"

#include "sim/world/heightmap.h"

sc_surface_column *sc_surface_column_create(const sc_surface_rules *rules,
                                            sc_preliminary_surface *preliminary_surface,
                                            sc_simd simd) {
    sc_surface_column *column = g_new(sc_surface_column, 1);
    *column = (sc_surface_column){.rules = rules,
                                  .kernel = sc_noise_kernel_for(simd),
                                  .preliminary_surface = preliminary_surface};
    column->noise_values = g_malloc_n(rules->noises.count, sizeof *column->noise_values);
    column->noise_done = g_malloc(rules->noises.count);
    if (rules->settings->router[SC_ROUTER_CHUNK_SURFACE])
        column->batch = sc_batch_create(rules->graph, simd);
    if (rules->veins.count > 0)
        column->veins = sc_veins_create(rules->veins.items, rules->veins.count, rules->settings,
                                        rules->graph, simd);
    return column;
}

void sc_surface_column_free(sc_surface_column *column) {
    sc_batch_free(column->batch);
    g_clear_pointer(&column->veins, sc_veins_free);
    g_free(column->noise_values);
    g_free(column->noise_done);
    g_free(column);
}

void sc_surface_enter_chunk(sc_surface_column *column, sc_chunk *chunk,
                            const sc_biome_lookup *biomes) {
    column->chunk = chunk;
    column->biomes = *biomes;
    column->root = &column->rules->root;
    column->deferred = NULL;
    column->deferred_state = SC_AIR;
    memset(column->noise_done, 0, column->rules->noises.count);
    column->has_levels = false;
    for (int i = 0; i < 4 && !column->batch; i++)
        column->corner_levels[i] =
            sc_preliminary_surface_level(column->preliminary_surface, chunk->pos,
                                         (chunk->pos.x + i % 2) * 16, (chunk->pos.z + i / 2) * 16);
}

double sc_surface_noise_here(sc_surface_column *column, size_t index) {
    int32_t here = (column->x & 15) * 16 + (column->z & 15), group = here / SC_LANES;
    if (!(column->noise_done[index] >> group & 1)) {
        sc_scaled_noise scaled = column->rules->noises.items[index];
        // Sample a whole batch: the 4 by 16 columns that this one is among.
        sc_points points = {.count = SC_LANES};
        for (int32_t lane = 0; lane < SC_LANES; lane++) {
            points.x[lane] = ((column->x & ~3) + (lane >> 4)) * scaled.scale;
            points.z[lane] = ((column->z & ~15) + (lane & 15)) * scaled.scale;
        }
        column->kernel->noise(scaled.noise, &points,
                              &column->noise_values[index][here - here % SC_LANES]);
        column->noise_done[index] |= 1U << group;
    }
    return column->noise_values[index][here];
}

// Truncates to an integer that is small enough for later sums not to overflow.
static int32_t small_int(double value) {
    return sc_to_int(sc_clamp(value, -0x1p24, 0x1p24));
}

// The game samples chunk_surface_level as a volume of the chunk's columns, at y = 0.
static void sample_levels(sc_surface_column *column) {
    sc_chunk_pos chunk = column->chunk->pos;
    for (int first = 0; first < SC_COLUMNS; first += SC_LANES) {
        sc_batch_start(column->batch, NULL);
        column->batch->volume_min_y = 0;
        for (int i = first; i < first + SC_LANES; i++)
            sc_batch_add(column->batch, (sc_pos){chunk.x * 16 + i / 16, 0, chunk.z * 16 + i % 16});
        const double *values = sc_batch_values(
            column->batch, column->rules->settings->router[SC_ROUTER_CHUNK_SURFACE]);
        for (int lane = 0; lane < SC_LANES; lane++)
            column->levels[first + lane] = small_int(floor(values[lane]));
    }
    column->has_levels = true;
}

// Without chunk_surface_level, the preliminary surface level is interpolated between the chunk's
// four corners.
static int32_t surface_level(sc_surface_column *column) {
    int32_t x = column->x & 15, z = column->z & 15;
    if (column->batch) {
        if (!column->has_levels)
            sample_levels(column);
        return column->levels[x * 16 + z];
    }
    const int32_t *corners = column->corner_levels;
    return sc_floor(sc_lerp(z / 16.0, sc_lerp(x / 16.0, corners[0], corners[1]),
                            sc_lerp(x / 16.0, corners[2], corners[3])));
}

void sc_surface_enter_column(sc_surface_column *column, int32_t x, int32_t z) {
    column->x = x;
    column->z = z;
    sc_random random = sc_random_at(&column->rules->settings->random, x, 0, z);
    column->surface_depth = small_int(sc_surface_noise_here(column, SC_SURFACE_NOISE) * 2.75 + 3.0 +
                                      sc_random_double(&random) * 0.25);
    column->lowest_surface_y = surface_level(column) + column->surface_depth - 8;
}

// The blocks of the span that are at `y` or higher.
static sc_lane_mask at_or_above(const sc_surface_column *column, int32_t y) {
    return y > column->span.top_y ? 0 : sc_first_lanes(column->span.top_y - y + 1);
}

static sc_lane_mask all_if(bool condition) {
    return condition ? UINT64_MAX : 0;
}

static sc_pos block_at(const sc_surface_column *column, size_t bit) {
    return (sc_pos){column->x, column->span.top_y - (int32_t)bit, column->z};
}

static const sc_biome_id *biomes_of(sc_surface_column *column, sc_lane_mask blocks) {
    SC_EACH_BIT (bit, blocks & ~column->biomes_known) {
        column->span_biomes[bit] = column->biomes.at(column->biomes.context, block_at(column, bit));
    }
    column->biomes_known |= blocks;
    return column->span_biomes;
}

static sc_lane_mask test_biome(sc_surface_column *column, const sc_biome_set *wanted,
                               sc_lane_mask blocks) {
    sc_lane_mask passed = 0, unsure = blocks;
    // The short cut pays only if blocks below the span's top four are still unknown.
    if (column->biomes.classify && (blocks & ~column->biomes_known) >> 4)
        passed = column->biomes.classify(column->biomes.context, block_at(column, 0), blocks,
                                         wanted, &unsure);
    const sc_biome_id *biomes = biomes_of(column, blocks & unsure);
    SC_EACH_BIT (bit, blocks & unsure) {
        passed |= (sc_lane_mask)sc_biome_set_holds(wanted, biomes[bit]) << bit;
    }
    return passed;
}

typedef enum { NEVER, ALWAYS, SOMETIMES } frequency;

// How often a condition holds in this chunk, as far as its biomes show.
static frequency frequency_of(const sc_surface_column *column,
                              const sc_surface_condition *condition) {
    if (condition->kind != SC_IF_BIOME)
        return SOMETIMES;
    uint64_t some = 0, others = 0;
    for (size_t i = 0; i * 64 < column->rules->biomes->names.count; i++) {
        some |= column->biomes.present.bits[i] & condition->biomes.bits[i];
        others |= column->biomes.present.bits[i] & ~condition->biomes.bits[i];
    }
    if (!some)
        return NEVER;
    return others ? SOMETIMES : ALWAYS;
}

static bool does_nothing(sc_surface_rule rule) {
    return rule.kind == SC_RULE_SEQUENCE && rule.child_count == 0;
}

static sc_surface_rule pruned(const sc_surface_column *column, sc_surface_rule rule,
                              sc_arena *arena) {
    const sc_surface_rule nothing = {.kind = SC_RULE_SEQUENCE};
    frequency how_often =
        rule.kind == SC_RULE_CONDITION ? frequency_of(column, rule.condition) : SOMETIMES;
    if (how_often != SOMETIMES)
        return how_often == ALWAYS ? pruned(column, rule.children[0], arena) : nothing;
    if (rule.child_count == 0)
        return rule;
    sc_surface_rule *kept = SC_ARENA_NEW(arena, sc_surface_rule, (size_t)rule.child_count);
    int32_t count = 0;
    for (int32_t i = 0; i < rule.child_count; i++) {
        kept[count] = pruned(column, rule.children[i], arena);
        if (!does_nothing(kept[count]))
            count++;
    }
    if (count == 0)
        return nothing;
    if (count == 1 && rule.kind == SC_RULE_SEQUENCE)
        return kept[0];
    rule.children = kept;
    rule.child_count = count;
    return rule;
}

void sc_surface_prune_rules(sc_surface_column *column, sc_arena *arena) {
    sc_surface_rule root = pruned(column, column->rules->root, arena);
    column->root = sc_arena_copy(arena, &root, sizeof root);
}

// The `temperature` condition: whether it is cold enough to snow.
static sc_lane_mask test_cold(sc_surface_column *column, sc_lane_mask blocks) {
    const sc_surface_rules *rules = column->rules;
    const sc_biome_id *biomes = biomes_of(column, blocks);
    sc_lane_mask passed = 0;
    SC_EACH_BIT (bit, blocks) {
        const sc_biome *biome = &rules->biomes->biomes.items[biomes[bit]];
        float temperature =
            sc_temperature_at(&rules->temperature_noise, biome, block_at(column, bit));
        passed |= (sc_lane_mask)(temperature < 0.15F) << bit;
    }
    return passed;
}

static bool within_thresholds(const sc_surface_condition *condition, double value) {
    return value >= condition->noise.low && value <= condition->noise.high;
}

static sc_lane_mask test_noise_3d(const sc_surface_column *column,
                                  const sc_surface_condition *condition, sc_lane_mask blocks) {
    sc_points points = {.count = 0};
    SC_EACH_BIT (bit, blocks) {
        points.x[points.count] = column->x;
        points.y[points.count] = block_at(column, bit).y;
        points.z[points.count++] = column->z;
    }
    double values[SC_LANES];
    column->kernel->noise(column->rules->noises.items[condition->noise.index].noise, &points,
                          values);
    sc_lane_mask passed = 0;
    const double *next = values;
    SC_EACH_BIT (bit, blocks) {
        passed |= (sc_lane_mask)within_thresholds(condition, *next++) << bit;
    }
    return passed;
}

// vertical_gradient: true up to one height, false from another, and between them a chance that
// falls in a straight line. Bedrock and deepslate use it.
static sc_lane_mask test_gradient(const sc_surface_column *column,
                                  const sc_surface_condition *condition, sc_lane_mask blocks) {
    int32_t low = condition->gradient.true_to_y, high = condition->gradient.false_from_y;
    sc_lane_mask passed = ~at_or_above(column, low + 1);
    SC_EACH_BIT (bit, blocks & ~passed & ~at_or_above(column, high)) {
        sc_pos pos = block_at(column, bit);
        sc_random random = sc_random_at(&condition->gradient.random, pos.x, pos.y, pos.z);
        passed |= (sc_lane_mask)(sc_random_float(&random) < sc_map(pos.y, low, high, 1, 0)) << bit;
    }
    return passed;
}

// y_above and water: whether a block is at or above a level, which is counted from `base_y`.
static sc_lane_mask test_level(const sc_surface_column *column,
                               const sc_surface_condition *condition, int32_t base_y) {
    int32_t level = base_y + condition->level.offset +
                    column->surface_depth * condition->level.depth_multiplier;
    // Going down, y falls as the depth grows, so their sum is the same for the whole span.
    if (condition->level.add_stone_depth)
        return all_if(column->span.top_y + column->span.depth_at_top >= level);
    return at_or_above(column, level);
}

// stone_depth: whether a block is within some depth of the floor above it or of the ceiling below.
static sc_lane_mask test_depth(sc_surface_column *column, const sc_surface_condition *condition) {
    int32_t depth = 1 + condition->depth.offset +
                    (condition->depth.add_surface_depth ? column->surface_depth : 0);
    if (condition->depth.secondary_range != 0)
        depth += small_int(sc_map(sc_surface_noise_here(column, SC_SURFACE_SECONDARY_NOISE), -1, 1,
                                  0, condition->depth.secondary_range));
    if (condition->depth.from_ceiling)
        return ~at_or_above(column, column->span.floor_y + depth);
    return at_or_above(column, column->span.top_y + column->span.depth_at_top - depth);
}

// The ground must rise by 4 across the column, toward the south or toward the west. So only slopes
// that face north or east count. Columns outside the chunk are not read.
static bool is_steep(const sc_surface_column *column) {
    const int16_t *heights = column->chunk->heightmaps[SC_WORLD_SURFACE_WG];
    int32_t x = column->x & 15, z = column->z & 15;
    return heights[sc_column_index(x, MIN(z + 1, 15))] >=
               heights[sc_column_index(x, MAX(z - 1, 0))] + 4 ||
           heights[sc_column_index(MAX(x - 1, 0), z)] >=
               heights[sc_column_index(MIN(x + 1, 15), z)] + 4;
}

static inline sc_lane_mask test_uninverted(sc_surface_column *column,
                                           const sc_surface_condition *condition,
                                           sc_lane_mask blocks) {
    switch (condition->kind) {
    case SC_IF_BIOME: return test_biome(column, &condition->biomes, blocks);
    case SC_IF_NOISE:
        if (condition->noise.is_3d)
            return test_noise_3d(column, condition, blocks);
        return all_if(
            within_thresholds(condition, sc_surface_noise_here(column, condition->noise.index)));
    case SC_IF_VERTICAL_GRADIENT: return test_gradient(column, condition, blocks);
    case SC_IF_Y_ABOVE: return test_level(column, condition, 0);
    case SC_IF_WATER:
        return column->span.water_y == SC_NO_WATER
                   ? UINT64_MAX
                   : test_level(column, condition, column->span.water_y);
    case SC_IF_STONE_DEPTH: return test_depth(column, condition);
    case SC_IF_TEMPERATURE: return test_cold(column, blocks);
    case SC_IF_STEEP: return all_if(is_steep(column));
    case SC_IF_HOLE: return all_if(column->surface_depth <= 0);
    default: return at_or_above(column, column->lowest_surface_y);
    }
}

// Returns the blocks for which a condition holds. Only the bits in `blocks` are meaningful.
static inline sc_lane_mask test(sc_surface_column *column, const sc_surface_condition *condition,
                                sc_lane_mask blocks) {
    sc_lane_mask flipped = 0;
    for (; condition->kind == SC_IF_NOT; condition = condition->inverted)
        flipped = ~flipped;
    return flipped ^ test_uninverted(column, condition, blocks);
}

void sc_surface_place(sc_surface_column *column, int32_t y, sc_state state) {
    sc_pos pos = {column->x, y, column->z};
    if (!sc_chunk_contains_y(column->chunk, y))
        return;
    sc_chunk_set(column->chunk, pos.x, pos.y, pos.z, state);
    sc_heightmaps_update(column->chunk, pos);
    if (sc_state_has(state, SC_HAS_FLUID))
        SC_PUSH(column->chunk->post_processing, pos);
}

static void place_all(sc_surface_column *column, sc_lane_mask blocks, sc_state state) {
    // A dry solid block with the same flags as the default block that it replaces changes no
    // heightmap.
    bool alike = !column->covers_others &&
                 sc_state_flags[state] == sc_state_flags[column->rules->settings->default_block] &&
                 (sc_state_flags[state] & (SC_BLOCKS_MOTION | SC_HAS_FLUID)) == SC_BLOCKS_MOTION;
    if (alike && column->deferred && column->deferred_state == SC_AIR &&
        __builtin_popcountll(blocks) >= 16)
        column->deferred_state = state;
    if (alike && state == column->deferred_state) {
        sc_add_bits_from(column->deferred,
                         (uint32_t)(sc_chunk_end_y(column->chunk) - 1 - column->span.top_y),
                         blocks);
        return;
    }
    SC_EACH_BIT (bit, blocks) {
        if (alike)
            sc_chunk_set(column->chunk, column->x, block_at(column, bit).y, column->z, state);
        else
            sc_surface_place(column, block_at(column, bit).y, state);
    }
}

// The badlands' terracotta bands, which a noise moves up and down by a few blocks.
static void place_bands(sc_surface_column *column, sc_lane_mask blocks) {
    int32_t offset =
        small_int(floor(sc_surface_noise_here(column, SC_CLAY_OFFSET_NOISE) * 4.0 + 0.5));
    SC_EACH_BIT (bit, blocks) {
        int32_t band = sc_floor_mod(block_at(column, bit).y + offset, SC_CLAY_BANDS);
        place_all(column, 1ULL << bit, column->rules->clay_bands[band]);
    }
}

// Returns the blocks that are not in the vein.
static sc_lane_mask place_vein(sc_surface_column *column, size_t rule, sc_lane_mask blocks) {
    sc_state states[SC_LANES];
    sc_lane_mask inside = sc_vein_states(column->veins, rule, block_at(column, 0), blocks, states);
    SC_EACH_BIT (bit, inside)
        place_all(column, 1ULL << bit, states[bit]);
    return blocks & ~inside;
}

// Runs a rule on `blocks`, and returns those that it gave no state. A sequence passes them on.
static sc_lane_mask run(sc_surface_column *column, const sc_surface_rule *rule,
                        sc_lane_mask blocks) {
    switch (rule->kind) {
    case SC_RULE_BLOCK: place_all(column, blocks, rule->state); return 0;
    case SC_RULE_BANDS: place_bands(column, blocks); return 0;
    case SC_RULE_VEIN: return place_vein(column, rule->vein, blocks);
    case SC_RULE_CONDITION: {
        sc_lane_mask passed = blocks & test(column, rule->condition, blocks);
        if (!passed)
            return blocks;
        return (blocks & ~passed) | run(column, rule->children, passed);
    }
    default:
        for (int32_t i = 0; i < rule->child_count && blocks; i++)
            blocks = run(column, &rule->children[i], blocks);
        return blocks;
    }
}

void sc_surface_run_rules(sc_surface_column *column, sc_span span, sc_lane_mask blocks) {
    column->span = span;
    column->biomes_known = 0;
    if (blocks)
        run(column, column->root, blocks);
}
