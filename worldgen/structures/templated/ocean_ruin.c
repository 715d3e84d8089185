// An ocean ruin (OceanRuinPieces): one building, and around a large one perhaps a cluster of small
// ones. A cold ruin is three templates in one place, of plain, cracked and mossy bricks, each with
// fewer of its blocks kept than the last.
#include "worldgen/features/config.h"
#include "worldgen/structures/templated/types.h"

enum { SMALL_RUINS = 8, LARGE_RUINS = 4, COLD_LAYERS = 3 };

// The levels of integrity, which is the chance that a block of the template is placed. The first
// two are for the first layer of a large ruin and of a small one.
enum { LARGE, SMALL, CRACKED, MOSSY, INTEGRITY_LEVELS };

static const float integrities[INTEGRITY_LEVELS] = {0.9F, 0.8F, 0.7F, 0.5F};

typedef struct {
    bool is_cold;
    float large_chance, cluster_chance;
    sc_template_handle *small[SMALL_RUINS][COLD_LAYERS], *large[LARGE_RUINS][COLD_LAYERS];
    const sc_processor_list *processors[INTEGRITY_LEVELS];
} ruin_config;

typedef struct {
    sc_template_piece base;
    int integrity_level;
    bool is_large, is_cold;
} ruin_piece;

static bool holds_water(const sc_worldgen_level *level, sc_pos pos) {
    return sc_state_fluid[sc_worldgen_get_block(level, pos)].kind == SC_WATER;
}

// Returns the y of the first block at or below `pos` that is not air, water or ice. In patch order
// the heightmap stands in for the search, so that every chunk finds the same.
static int32_t bed_below(const sc_piece_context *context, sc_pos pos) {
    const sc_worldgen_level *level = context->level;
    if (context->is_patch)
        return MIN(pos.y, sc_worldgen_height(level, SC_OCEAN_FLOOR_WG, pos.x, pos.z) - 1);
    while (pos.y > level->min_y + 1 && (sc_worldgen_is_air(level, pos) || holds_water(level, pos) ||
                                        sc_worldgen_tagged(level, pos, SC_TAG_ICE)))
        pos.y--;
    return pos.y;
}

// Returns the height that the ruin settles at. It stands on the sea bed at its origin, unless too
// many of its columns would then be more than two blocks above the bed. In that case it sinks to
// the lowest of them.
static int32_t resting_y(const sc_structure_piece *piece, const sc_piece_context *context) {
    sc_pos origin = ((const sc_template_piece *)piece->data)->pose.origin;
    int32_t top = sc_worldgen_height(context->level, SC_OCEAN_FLOOR_WG, origin.x, origin.z) - 1,
            lowest = top, overhanging = 0;
    for (int32_t x = piece->box.low.x; x <= piece->box.high.x; x++) {
        for (int32_t z = piece->box.low.z; z <= piece->box.high.z; z++) {
            int32_t bed = bed_below(context, (sc_pos){x, top, z});
            lowest = MIN(lowest, bed);
            if (bed < top - 2)
                overhanging++;
        }
    }
    int32_t most_overhanging = piece->box.high.x - piece->box.low.x - 2;
    bool sinks = top - lowest > 2 && overhanging > most_overhanging;
    return 1 + (sinks ? lowest : top);
}

static void on_marker(sc_structure_piece *piece, sc_piece_context *context, const char *marker,
                      sc_pos pos) {
    sc_worldgen_level *level = context->level;
    if (strcmp(marker, "chest") == 0) {
        sc_worldgen_set_state(level, pos,
                              sc_state_with_flag(sc_default_state(SC_BLOCK_CHEST),
                                                 SC_PROPERTY_WATERLOGGED, holds_water(level, pos)));
        sc_worldgen_set_loot(level, pos,
                             ((const ruin_piece *)piece->data)->is_large
                                 ? "minecraft:chests/underwater_ruin_big"
                                 : "minecraft:chests/underwater_ruin_small",
                             context->random);
    } else if (strcmp(marker, "drowned") == 0) {
        sc_piece_record drowned = {
            &level->arena, sc_worldgen_add_entity(level, "drowned", sc_bottom_centre_of(pos))};
        sc_record_flag(&drowned, "PersistenceRequired", true);
        sc_worldgen_set_block(level, pos,
                              pos.y > context->sea_level ? SC_BLOCK_AIR : SC_BLOCK_WATER);
    }
}

// Each chunk settles the ruin afresh.
static void place(sc_structure_piece *piece, sc_piece_context *context) {
    const ruin_config *config = context->config;
    sc_settle_template_piece(piece, resting_y(piece, context));
    sc_place_template_piece(
        piece, context,
        (sc_template_placement){
            .processors = {config->processors[((const ruin_piece *)piece->data)->integrity_level]},
            .skips_structure_blocks = true,
            .skips_air = true},
        on_marker);
}

static void save(const sc_structure_piece *piece, const sc_piece_record *record) {
    const ruin_piece *own = piece->data;
    sc_save_rotated_piece(piece, record);
    sc_record_number(record, "Integrity", SC_NBT_FLOAT, integrities[own->integrity_level]);
    sc_record_text(record, "BiomeType", own->is_cold ? "COLD" : "WARM");
    sc_record_flag(record, "IsLarge", own->is_large);
}

static const sc_piece_kind kind = {"orp", sizeof(ruin_piece), place, save};

static void add_ruin(sc_layout *layout, sc_pose pose, bool is_large) {
    const ruin_config *config = layout->config;
    int32_t index = sc_random_below(&layout->random, is_large ? LARGE_RUINS : SMALL_RUINS);
    for (int layer = 0; layer < (config->is_cold ? COLD_LAYERS : 1); layer++) {
        sc_template_handle *name =
            is_large ? config->large[index][layer] : config->small[index][layer];
        ruin_piece *own = sc_add_template_piece(layout, &kind, sc_template_part(name, pose))->data;
        own->integrity_level = layer == 0 && is_large ? LARGE : SMALL + layer;
        own->is_large = is_large;
        own->is_cold = config->is_cold;
    }
}

static sc_block_box footprint(const sc_pose *pose, int32_t x, int32_t z) {
    return sc_block_box_between(pose->origin, sc_pose_pos(pose, (sc_pos){x, 0, z}));
}

// Draws a spot on each side and corner of the large ruin, and puts a small ruin on four to eight of
// them, unless it would overlap the large one. The footprints are fixed, whatever the templates'
// sizes are.
static void add_cluster(sc_layout *layout, const sc_pose *middle) {
    // The range of x, then of z, in each of the eight squares around the large ruin.
    static const int8_t ranges[][4] = {{-15, -8, 17, 23}, {-15, -8, 1, 7},  {-15, -8, -12, -8},
                                       {1, 7, 17, 23},    {1, 7, -12, -10}, {17, 23, 19, 24},
                                       {17, 23, 1, 7},    {17, 23, -12, -8}};
    sc_random *random = &layout->random;
    sc_block_box large = footprint(middle, 15, 15);
    sc_pos spots[G_N_ELEMENTS(ranges)];
    int32_t left = G_N_ELEMENTS(ranges);
    for (int32_t i = 0; i < left; i++) {
        spots[i] = large.low;
        spots[i].x += sc_random_inclusive(random, ranges[i][0], ranges[i][1]);
        spots[i].z += sc_random_inclusive(random, ranges[i][2], ranges[i][3]);
    }
    for (int32_t wanted = sc_random_inclusive(random, 4, 8); wanted > 0; wanted--) {
        int32_t index = sc_random_below(random, left--);
        sc_pose pose = {spots[index], .turn.quarter_turns = sc_random_below(random, 4)};
        memmove(spots + index, spots + index + 1, (size_t)(left - index) * sizeof *spots);
        if (!sc_block_boxes_intersect(footprint(&pose, 5, 6), large))
            add_ruin(layout, pose, false);
    }
}

static bool lay_out(sc_layout *layout) {
    const ruin_config *config = layout->config;
    if (!sc_layout_is_valid_biome_on_top(layout, SC_OCEAN_FLOOR_WG))
        return false;
    sc_pose pose = {sc_unsettled_origin(layout),
                    .turn.quarter_turns = sc_random_below(&layout->random, 4)};
    bool is_large = sc_random_float(&layout->random) <= config->large_chance;
    add_ruin(layout, pose, is_large);
    if (is_large && sc_random_float(&layout->random) <= config->cluster_chance)
        add_cluster(layout, &pose);
    return true;
}

// Returns the processors for one level of integrity. They also make up to five blocks of the ruin's
// sand or gravel suspicious, with loot to brush out.
static const sc_processor_list *processors_for(const sc_structure_reader *reader, bool is_cold,
                                               float integrity) {
    const char *soil = is_cold ? "gravel" : "sand";
    return sc_builtin_processors(
        reader->templates, reader->doc->error,
        "[{'processor_type': 'block_rot', 'integrity': 0.%d},"
        " {'processor_type': 'capped', 'limit': 5, 'delegate': {'processor_type': 'rule', 'rules': "
        "["
        "  {'input_predicate': {'predicate_type': 'block_match', 'block': '%s'},"
        "   'location_predicate': {'predicate_type': 'always_true'},"
        "   'output_state': {'Name': 'suspicious_%s'}, 'block_entity_modifier':"
        "   {'type': 'append_loot', 'loot_table': 'archaeology/ocean_ruin_%s'}}]}}]",
        sc_floor(integrity * 10 + 0.5), soil, soil, is_cold ? "cold" : "warm");
}

static const void *read_ruin(const sc_structure_reader *reader) {
    static const char *const climates[] = {"warm", "cold"};
    static const char *const layers[] = {"brick", "cracked", "mossy"};
    // The numbers in the names of the large templates: warm, then cold.
    static const int large_numbers[][LARGE_RUINS] = {{4, 5, 6, 7}, {1, 2, 3, 8}};
    ruin_config *config = SC_ARENA_NEW(reader->arena, ruin_config, 1);
    config->is_cold =
        sc_doc_choice(reader->doc, reader->json, "biome_temp", "temperature", climates, 2) == 1;
    config->large_chance = sc_doc_chance(reader->doc, reader->json, "large_probability");
    config->cluster_chance = sc_doc_chance(reader->doc, reader->json, "cluster_probability");
    for (int layer = 0; layer < COLD_LAYERS; layer++) {
        const char *name = config->is_cold ? layers[layer] : "warm";
        for (int i = 0; i < SMALL_RUINS; i++)
            config->small[i][layer] =
                sc_read_template(reader, "underwater_ruin/%s_%d", name, i + 1);
        for (int i = 0; i < LARGE_RUINS; i++)
            config->large[i][layer] = sc_read_template(reader, "underwater_ruin/big_%s_%d", name,
                                                       large_numbers[config->is_cold][i]);
    }
    for (int integrity_level = 0; integrity_level < INTEGRITY_LEVELS; integrity_level++)
        config->processors[integrity_level] =
            processors_for(reader, config->is_cold, integrities[integrity_level]);
    return config;
}

const sc_structure_type sc_ocean_ruin_type = {"ocean_ruin", read_ruin, .lay_out = lay_out};
