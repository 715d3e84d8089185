#include "worldgen/terrain/surface.h"

#include "worldgen/terrain/biome_grid.h"

static sc_state block_at(const sc_surface_column *column, int32_t y) {
    return sc_chunk_get(column->chunk, column->x, y, column->z);
}

static int32_t first_free_y(const sc_surface_column *column) {
    return column->chunk->heightmaps[SC_WORLD_SURFACE_WG][sc_column_index(column->x, column->z)];
}

// Badlands pillars and icebergs each have three noises, listed in this order: surface, pillar and
// roof. The first two say how tall the shape would be, and the roof limits that.
static double pillar_strength(sc_surface_column *column, sc_surface_noise surface) {
    return sc_min(fabs(sc_surface_noise_here(column, surface) * 8.25),
                  sc_narrow(sc_surface_noise_here(column, surface + 1) * 15.0,
                            column->rules->graph->is_single));
}

static double roof_limit(sc_surface_column *column, sc_surface_noise roof, double scale) {
    return sc_min(ceil(fabs(sc_surface_noise_here(column, roof) * 1.5) * scale), SC_MAX_HEIGHT);
}

// The game's erodedBadlandsExtension: fills the air with the default block up to the pillar's top,
// unless the column has water above its stone. The surface rules then give it its bands.
static void raise_pillar(sc_surface_column *column) {
    double strength = pillar_strength(column, SC_BADLANDS_SURFACE_NOISE);
    if (strength <= 0)
        return;
    int32_t top = sc_floor(64.0 + sc_min(strength * strength * 2.5,
                                         roof_limit(column, SC_BADLANDS_ROOF_NOISE, 50) + 24.0));
    if (first_free_y(column) > top)
        return;
    sc_state solid = column->rules->settings->default_block;
    for (int32_t y = top;
         y >= column->chunk->min_y && !sc_state_is(block_at(column, y), sc_state_block[solid]); y--)
        if (sc_state_is(block_at(column, y), SC_BLOCK_WATER))
            return;
    for (int32_t y = top; y >= column->chunk->min_y && sc_state_has(block_at(column, y), SC_IS_AIR);
         y--)
        sc_surface_place(column, y, solid);
}

// The game's frozenOceanExtension: packed ice from a keel under the sea to a top above it, with a
// few gaps, and with snow on the tallest. It is 2 blocks lower in the ocean's warmer patches.
static void raise_iceberg(sc_surface_column *column, sc_biome_id biome, int32_t ground_y) {
    const sc_surface_rules *rules = column->rules;
    int32_t sea_level = rules->settings->sea_level;
    double strength = pillar_strength(column, SC_ICEBERG_SURFACE_NOISE);
    if (strength <= 1.8)
        return;
    double height =
        sc_min(strength * strength * 1.2, roof_limit(column, SC_ICEBERG_ROOF_NOISE, 40) + 14.0);
    if (sc_temperature_at(&rules->temperature_noise, &rules->biomes->biomes.items[biome],
                          (sc_pos){column->x, sea_level, column->z}) > 0.1F)
        height -= 2.0;
    double keel = height > 2.0 ? sea_level - height - 7.0 : 0;
    int32_t top = height > 2.0 ? sc_to_int(height + sea_level) : 0;
    sc_random random = sc_random_at(&rules->settings->random, column->x, 0, column->z);
    int32_t snow_left = sc_random_inclusive(&random, 3, 6),
            snow_above_y = sea_level + sc_random_inclusive(&random, 18, 27);
    for (int32_t y = MAX(ground_y, top + 1);
         y >= MAX(column->lowest_surface_y, column->chunk->min_y); y--) {
        sc_state state = block_at(column, y);
        bool in_air = sc_state_has(state, SC_IS_AIR) && y < top;
        bool in_water =
            sc_state_is(state, SC_BLOCK_WATER) && y > sc_to_int(keel) && y < sea_level && keel != 0;
        if (!(in_air || in_water) || sc_random_double(&random) <= (in_air ? 0.01 : 0.15))
            continue;
        bool snow = snow_left > 0 && y > snow_above_y;
        if (snow)
            snow_left--;
        sc_surface_place(column, y,
                         sc_default_state(snow ? SC_BLOCK_SNOW_BLOCK : SC_BLOCK_PACKED_ICE));
    }
}

// Brings the column's masks up to date after a pillar has put the default block where air was.
static void note_pillar(const sc_surface_column *column, sc_column_bits *bits) {
    const sc_chunk *chunk = column->chunk;
    sc_state default_block = column->rules->settings->default_block;
    for (int32_t y = first_free_y(column) - 1;
         y >= chunk->min_y && block_at(column, y) == default_block; y--) {
        int32_t i = sc_chunk_end_y(chunk) - 1 - y;
        uint64_t bit = 1ULL << i % 64;
        bits[SC_MASK_DEFAULT_BLOCK].words[i / 64] |= bit;
        if (!sc_state_has(default_block, SC_IS_AIR))
            bits[SC_MASK_AIR].words[i / 64] &= ~bit;
        if (sc_state_has(default_block, SC_HAS_FLUID))
            bits[SC_MASK_FLUID].words[i / 64] |= bit;
    }
}

// Runs the rules on an unbroken run of `count` solid blocks from bit `first`, a span at a time.
static void cover_solid_run(sc_surface_column *column, const sc_column_bits *default_block,
                            uint32_t first, int32_t count, sc_span span) {
    for (; count > 0; count -= SC_LANES, first += SC_LANES) {
        sc_lane_mask solid = sc_first_lanes(count),
                     plain = sc_bits_from(default_block, first) & solid;
        // The built-in pack keeps the veins of the noise step in every version, and they must stay.
        column->covers_others = plain != solid && column->rules->covers_all_solids &&
                                !column->rules->settings->has_ore_veins;
        sc_surface_run_rules(column, span, column->covers_others ? solid : plain);
        span.top_y -= SC_LANES;
        span.depth_at_top += SC_LANES;
    }
}

// Returns the bit just past the run of air, of fluid or of solid blocks that starts at bit `first`.
static uint32_t end_of_run(const sc_column_bits *bits, uint32_t first, uint32_t height) {
    // Each is all ones if the first block is in that mask, and otherwise all zeros.
    uint64_t dry = -(sc_bits_from(&bits[SC_MASK_AIR], first) & 1),
             wet = -(sc_bits_from(&bits[SC_MASK_FLUID], first) & 1);
    for (; first < height; first += 64) {
        uint64_t others = (sc_bits_from(&bits[SC_MASK_AIR], first) ^ dry) |
                          (sc_bits_from(&bits[SC_MASK_FLUID], first) ^ wet);
        if (others)
            return MIN(first + (uint32_t)__builtin_ctzll(others), height);
    }
    return height;
}

// Goes down the column run by run. Air resets the stone depth and the water height. Fluid does not
// reset the depth, and sets the water height only if there is none yet.
static void cover_column(sc_surface_column *column, const sc_column_bits *bits) {
    int32_t end_y = sc_chunk_end_y(column->chunk), depth = 0, water_y = SC_NO_WATER;
    uint32_t height = (uint32_t)column->chunk->section_count * 16;
    for (uint32_t first = (uint32_t)(end_y - first_free_y(column)), end; first < height;
         first = end) {
        end = end_of_run(bits, first, height);
        int32_t top_y = end_y - 1 - (int32_t)first, count = (int32_t)(end - first);
        if (sc_bits_from(&bits[SC_MASK_AIR], first) & 1) {
            depth = 0;
            water_y = SC_NO_WATER;
        } else if (sc_bits_from(&bits[SC_MASK_FLUID], first) & 1) {
            if (water_y == SC_NO_WATER)
                water_y = top_y + 1;
        } else {
            cover_solid_run(column, &bits[SC_MASK_DEFAULT_BLOCK], first, count,
                            (sc_span){top_y, depth + 1, top_y + 1 - count, water_y});
            depth += count;
        }
    }
}

static void build_column(sc_surface_column *column, sc_block_masks *masks, sc_column_bits *bits) {
    const sc_surface_rules *rules = column->rules;
    int32_t ground_y = first_free_y(column), index = sc_column_index(column->x, column->z);
    // With a legacy random source, older versions read the column's biome at y = 0.
    bool is_legacy = rules->settings->random.kind == SC_RANDOM_LEGACY && !rules->covers_all_solids;
    sc_biome_id biome = column->biomes.at(column->biomes.context,
                                          (sc_pos){column->x, is_legacy ? 0 : ground_y, column->z});
    sc_block_masks_read(masks, index, bits);
    if (biome == rules->eroded_badlands) {
        raise_pillar(column);
        note_pillar(column, bits);
    }
    cover_column(column, bits);
    sc_block_masks_store_deferred(masks, index, &bits[SC_MASK_DEFERRED]);
    if (biome == rules->frozen_ocean || biome == rules->deep_frozen_ocean)
        raise_iceberg(column, biome, ground_y);
}

void sc_build_surface(sc_surface_column *column, sc_chunk *chunk, const sc_chunk *const *around) {
    sc_biome_lookup lookup = sc_gather_biomes(column->rules->zoom_seed, around);
    sc_block_masks masks = sc_block_masks_of(chunk, column->rules->settings);
    sc_column_bits bits[SC_MASK_KINDS] = {0};
    sc_arena arena = {0};
    sc_surface_enter_chunk(column, chunk, &lookup);
    sc_surface_prune_rules(column, &arena);
    if (column->veins)
        sc_veins_enter_chunk(column->veins, chunk);
    column->deferred = &bits[SC_MASK_DEFERRED];
    // The order matters: whether a column is steep depends on what was raised beside it.
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        sc_surface_enter_column(column, chunk->pos.x * 16 + i / 16, chunk->pos.z * 16 + i % 16);
        build_column(column, &masks, bits);
    }
    column->deferred = NULL;
    column->covers_others = false;
    if (column->veins)
        sc_veins_leave_chunk(column->veins);
    sc_block_masks_place_deferred(&masks, chunk, column->deferred_state);
    sc_arena_free(&arena);
    g_free(masks.planes);
    g_free(lookup.context);
}
