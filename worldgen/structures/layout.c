#include "worldgen/structures/layout.h"

#include "worldgen/structures/registry.h"

sc_structure_piece *sc_add_piece(sc_layout *layout, const sc_piece_kind *kind, sc_block_box box,
                                 sc_direction orientation, int32_t depth) {
    sc_arena *arena = &layout->start->arena;
    sc_structure_piece *piece = SC_ARENA_NEW(arena, sc_structure_piece, 1);
    *piece = (sc_structure_piece){kind, box, orientation, depth,
                                  sc_arena_alloc(arena, kind->data_bytes)};
    SC_PUSH_IN(arena, layout->start->pieces, piece);
    return piece;
}

sc_block_box sc_pieces_box(const sc_structure_start *start) {
    sc_block_box box = start->pieces.items[0]->box;
    for (size_t i = 1; i < start->pieces.count; i++)
        box = sc_block_box_union(box, start->pieces.items[i]->box);
    return box;
}

sc_biome_id sc_layout_biome(sc_layout *layout, sc_pos quart) {
    return sc_sample_biome(layout->structure_finder->biomes, quart);
}

bool sc_layout_is_valid_biome(sc_layout *layout, sc_pos pos) {
    return sc_biome_set_holds(
        &layout->start->structure->biomes,
        sc_layout_biome(layout, (sc_pos){pos.x >> 2, pos.y >> 2, pos.z >> 2}));
}

bool sc_layout_column_has_valid_biome(sc_layout *layout, int32_t x, int32_t z) {
    sc_structure_finder *structure_finder = layout->structure_finder;
    if (!structure_finder->last_column.is_known || structure_finder->last_column.x != x >> 2 ||
        structure_finder->last_column.z != z >> 2) {
        structure_finder->last_column.is_known = true;
        structure_finder->last_column.x = x >> 2;
        structure_finder->last_column.z = z >> 2;
        sc_pos bottom = {x >> 2, (layout->dimension.min_y - SC_COLUMN_MARGIN) >> 2, z >> 2};
        structure_finder->last_column.biomes =
            sc_sample_biome_column(structure_finder->biomes, bottom,
                                   (layout->dimension.height + 2 * SC_COLUMN_MARGIN) / 4);
    }
    uint64_t shared = 0;
    for (size_t i = 0; i < SC_MAX_BIOMES / 64; i++)
        shared |=
            structure_finder->last_column.biomes.bits[i] & layout->start->structure->biomes.bits[i];
    return shared != 0;
}

// The sampler of noise columns is made on first use, since many threads never ask for a height.
static sc_base_columns *columns_of(sc_structure_finder *structure_finder) {
    const sc_structure_world *world = &structure_finder->structures->world;
    if (!structure_finder->columns)
        structure_finder->columns =
            sc_base_columns_create(world->settings, world->graph, world->simd);
    return structure_finder->columns;
}

sc_state sc_layout_block(sc_layout *layout, sc_pos pos) {
    const sc_flat_layers *layers = layout->structure_finder->structures->world.layers;
    if (!layers)
        return sc_base_column_block(columns_of(layout->structure_finder), pos);
    size_t layer = (size_t)(pos.y - layout->dimension.min_y);
    if (layer >= MIN(layers->count, (size_t)layout->dimension.height))
        return SC_AIR;
    // The game leaves a layer that one can walk through to the features step, so it is air here.
    sc_state state = layers->items[layer];
    return sc_state_has(state, SC_BLOCKS_MOTION | SC_HAS_FLUID) ? state : SC_AIR;
}

// Returns the flags of which a block needs one to count for the heightmap, or 0 if any block but
// air counts.
static unsigned heightmap_flags(sc_heightmap_kind kind) {
    if (kind == SC_OCEAN_FLOOR || kind == SC_OCEAN_FLOOR_WG)
        return SC_BLOCKS_MOTION;
    if (kind == SC_WORLD_SURFACE || kind == SC_WORLD_SURFACE_WG)
        return 0;
    return SC_BLOCKS_MOTION | SC_HAS_FLUID;
}

int32_t sc_layout_height(sc_layout *layout, sc_heightmap_kind kind, int32_t x, int32_t z) {
    unsigned flags = heightmap_flags(kind);
    int32_t bottom = layout->dimension.min_y, y = bottom + layout->dimension.height;
    if (!layout->structure_finder->structures->world.layers) {
        y = sc_base_column_top(columns_of(layout->structure_finder), x, z, flags);
        return y < layout->terrain.min_y ? bottom : y + 1;
    }
    // In a flat world, sc_layout_block gives air for all but these.
    if (!flags)
        flags = SC_BLOCKS_MOTION | SC_HAS_FLUID;
    while (y > bottom && !sc_state_has(sc_layout_block(layout, (sc_pos){x, y - 1, z}), flags))
        y--;
    return y;
}

int32_t sc_layout_lowest_corner(sc_layout *layout, int32_t x, int32_t z, int32_t dx, int32_t dz) {
    int32_t lowest = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        int32_t y = sc_layout_height(layout, SC_WORLD_SURFACE_WG, x + i / 2 * dx, z + i % 2 * dz);
        lowest = MIN(lowest, y - 1);
    }
    return lowest;
}

// Returns whether every biome of the column that sc_layout_column_has_valid_biome was last asked
// about is one of the structure's, so that the height need not be worked out.
static bool is_valid_at_every_height(const sc_layout *layout) {
    uint64_t refused = 0;
    for (size_t i = 0; i < SC_MAX_BIOMES / 64; i++)
        refused |= layout->structure_finder->last_column.biomes.bits[i] &
                   ~layout->start->structure->biomes.bits[i];
    return refused == 0;
}

bool sc_layout_is_valid_biome_on_top(sc_layout *layout, sc_heightmap_kind kind) {
    int32_t x = layout->chunk.x * 16 + 8, z = layout->chunk.z * 16 + 8;
    return sc_layout_column_has_valid_biome(layout, x, z) &&
           (is_valid_at_every_height(layout) ||
            sc_layout_is_valid_biome(layout,
                                     (sc_pos){x, sc_layout_height(layout, kind, x, z) - 1, z}));
}

sc_pos sc_layout_lowest_in_5_by_5(sc_layout *layout, int quarters) {
    int32_t x = layout->chunk.x * 16 + 7, z = layout->chunk.z * 16 + 7;
    sc_pos across = sc_transform_pos((sc_transform){.quarter_turns = quarters}, (sc_pos){5, 0, 5});
    return (sc_pos){x, sc_layout_lowest_corner(layout, x, z, across.x, across.z), z};
}

sc_structure_start *sc_lay_out(sc_structure_finder *structure_finder, const sc_structure *structure,
                               sc_chunk_pos chunk) {
    const sc_structure_world *world = &structure_finder->structures->world;
    const sc_structure_type *type = structure->type;
    if (!type)
        return NULL;
    sc_layout layout = {.config = structure->config,
                        .start = sc_start_create(structure, chunk),
                        .chunk = chunk,
                        .seed = world->seed,
                        .random = sc_random_seeded(
                            SC_RANDOM_LEGACY,
                            sc_large_feature_seed(SC_RANDOM_LEGACY, world->seed, chunk.x, chunk.z)),
                        .sea_level = sc_sea_level_of(world),
                        .terrain = world->settings ? world->settings->anchors : world->dimension,
                        .dimension = world->dimension,
                        .structure_finder = structure_finder};
    bool is_possible =
        !type->biome_column.is_known ||
        sc_layout_column_has_valid_biome(&layout, chunk.x * 16 + type->biome_column.x,
                                         chunk.z * 16 + type->biome_column.z);
    if (!is_possible || !type->lay_out(&layout) || layout.start->pieces.count == 0) {
        sc_start_release(layout.start);
        return NULL;
    }
    layout.start->box = sc_block_box_grow(
        sc_pieces_box(layout.start), structure->adaptation == SC_ADAPT_NONE ? 0 : SC_BEARD_REACH);
    return layout.start;
}
