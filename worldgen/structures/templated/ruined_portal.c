// A ruined portal (RuinedPortalStructure and RuinedPortalPiece): a broken frame, and the netherrack
// that has spread from it.
#include "sim/world/shapes.h"
#include "worldgen/features/config.h"
#include "worldgen/structures/templated/types.h"

// The numbers of templates, and how far above the bottom of the world a portal stops sinking.
enum { PORTALS = 10, GIANT_PORTALS = 3, FLOOR_MARGIN = 15 };

// The game's VerticalPlacement, in the order of placement_names.
typedef enum {
    ON_LAND,
    PARTLY_BURIED,
    ON_SEA_BED,
    IN_MOUNTAIN,
    UNDERGROUND,
    IN_NETHER
} portal_placement;

static const char *const placement_names[] = {"on_land_surface", "partly_buried", "on_ocean_floor",
                                              "in_mountain",     "underground",   "in_nether"};

// One of a structure's weighted "setups".
typedef struct {
    portal_placement placement;
    float weight, air_chance, mossiness;
    bool is_overgrown, has_vines, can_be_cold, is_blackstone;
    const sc_processor_list *processors[2]; // warm, then cold
} portal_setup;

typedef struct {
    portal_setup *setups;
    int32_t setup_count;
    float total_weight;
    sc_template_handle *portals[PORTALS], *giants[GIANT_PORTALS];
    const sc_biome_source *biomes;
    sc_temperature_noise temperature_noise;
} portal_config;

typedef struct {
    sc_template_piece base;
    const portal_setup *setup;
    bool is_cold, has_air;
} portal_piece;

static sc_heightmap_kind ground_of(const portal_setup *setup) {
    return setup->placement == ON_SEA_BED ? SC_OCEAN_FLOOR_WG : SC_WORLD_SURFACE_WG;
}

static void put_netherrack(const portal_piece *own, sc_piece_context *context, sc_pos pos) {
    bool is_magma = !own->is_cold && sc_random_float(context->random) < 0.07F;
    sc_worldgen_set_block(context->level, pos,
                          is_magma ? SC_BLOCK_MAGMA_BLOCK : SC_BLOCK_NETHERRACK);
}

// Adds a column of netherrack under `pos`: one block, and then up to eight more, each with an even
// chance of ending it.
static void drip_below(const portal_piece *own, sc_piece_context *context, sc_pos pos) {
    put_netherrack(own, context, sc_below(pos));
    for (int32_t depth = 2; depth <= 9 && sc_random_float(context->random) < 0.5F; depth++)
        put_netherrack(own, context, sc_step_by(pos, SC_DOWN, depth));
}

// Unverified: the leaves here and the vines below. Captures hold the blocks only of portals that
// have neither.
static void overgrow(sc_piece_context *context, sc_pos pos) {
    if (sc_random_float(context->random) < 0.5F &&
        sc_worldgen_is(context->level, pos, SC_BLOCK_NETHERRACK) &&
        sc_worldgen_is_air(context->level, sc_above(pos)))
        sc_worldgen_set_state(context->level, sc_above(pos),
                              sc_state_with_flag(sc_default_state(SC_BLOCK_JUNGLE_LEAVES),
                                                 SC_PROPERTY_PERSISTENT, true));
}

static void hang_vine(sc_piece_context *context, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(context->level, pos);
    if (sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_VINE))
        return;
    sc_direction side = sc_draw_horizontal(context->random);
    if (sc_worldgen_is_air(context->level, sc_step(pos, side)) &&
        sc_face_covers(state, side, (sc_rectangle){{0, 0}, {1, 1}}))
        sc_worldgen_set_state(context->level, sc_step(pos, side),
                              sc_state_with_flag(sc_default_state(SC_BLOCK_VINE),
                                                 sc_side_property(sc_opposite(side)), true));
}

// Turns the ground of one column to netherrack, if it is within three blocks of the portal's floor.
static void spread_to(const sc_structure_piece *piece, sc_piece_context *context, int32_t x,
                      int32_t z) {
    const portal_piece *own = piece->data;
    portal_placement placement = own->setup->placement;
    sc_pos pos = {x, sc_worldgen_height(context->level, ground_of(own->setup), x, z) - 1, z};
    if (placement != ON_LAND && placement != ON_SEA_BED)
        pos.y = MIN(pos.y, piece->box.low.y);
    sc_block block = sc_state_block[sc_worldgen_get_block(context->level, pos)];
    if (ABS(pos.y - piece->box.low.y) > 3 || block == SC_BLOCK_AIR || block == SC_BLOCK_OBSIDIAN ||
        (block == SC_BLOCK_LAVA && placement != IN_NETHER) ||
        sc_worldgen_tagged(context->level, pos, SC_TAG_FEATURES_CANNOT_REPLACE))
        return;
    put_netherrack(own, context, pos);
    if (own->setup->is_overgrown)
        overgrow(context, pos);
    drip_below(own, context, pos);
}

// Spreads netherrack in a diamond around the portal, with a chance that falls with the distance. A
// small portal may draw a smaller diamond.
static void spread_netherrack(const sc_structure_piece *piece, sc_piece_context *context) {
    static const float chances[] = {1, 1, 1, 1, 1, 1, 1, 0.9F, 0.9F, 0.8F, 0.7F, 0.6F, 0.4F, 0.2F};
    enum { REACH = G_N_ELEMENTS(chances) };
    sc_pos centre = sc_block_box_centre(piece->box), size = sc_block_box_size(piece->box);
    int32_t shrink = sc_random_below(context->random, MAX(1, 8 - (size.x + size.z) / 4));
    for (int32_t x = -REACH; x <= REACH; x++) {
        for (int32_t z = -REACH; z <= REACH; z++) {
            int32_t distance = ABS(x) + ABS(z) + shrink;
            if (distance < REACH && sc_random_double(context->random) < chances[distance])
                spread_to(piece, context, centre.x + x, centre.z + z);
        }
    }
}

// The chunk that holds the portal's centre places the whole of it.
static void place(sc_structure_piece *piece, sc_piece_context *context) {
    const portal_piece *own = piece->data;
    sc_block_box box = piece->box;
    if (!sc_block_box_contains(context->clip, sc_block_box_centre(box)))
        return;
    context->clip = sc_block_box_union(context->clip, box);
    sc_place_template_piece(
        piece, context,
        (sc_template_placement){.processors = {own->setup->processors[own->is_cold]},
                                .skips_structure_blocks = true,
                                .skips_air = !own->has_air},
        NULL);
    spread_netherrack(piece, context);
    for (sc_pos pos = sc_offset(box.low, 1, 0, 0); pos.x < box.high.x; pos.x++)
        for (pos.z = box.low.z + 1; pos.z < box.high.z; pos.z++)
            if (sc_worldgen_is(context->level, pos, SC_BLOCK_NETHERRACK))
                drip_below(own, context, pos);
    SC_EACH_POS (pos, box) {
        if (own->setup->has_vines)
            hang_vine(context, pos);
        if (own->setup->is_overgrown)
            overgrow(context, pos);
    }
}

static void save(const sc_structure_piece *piece, const sc_piece_record *record) {
    const portal_piece *own = piece->data;
    sc_save_template_piece(piece, record);
    sc_record_text(record, "Rotation", sc_rotation_names[own->base.pose.turn.quarter_turns]);
    sc_record_text(record, "Mirror", sc_mirror_names[own->base.pose.turn.mirror]);
    sc_record_text(record, "VerticalPlacement", placement_names[own->setup->placement]);
    sc_piece_record properties = {
        record->arena,
        sc_nbt_set(record->compound, "Properties", sc_nbt_new(record->arena, SC_NBT_COMPOUND))};
    sc_record_flag(&properties, "cold", own->is_cold);
    sc_record_flag(&properties, "air_pocket", own->has_air);
    sc_record_flag(&properties, "overgrown", own->setup->is_overgrown);
    sc_record_flag(&properties, "vines", own->setup->has_vines);
    sc_record_flag(&properties, "replace_with_blackstone", own->setup->is_blackstone);
    sc_record_number(&properties, "mossiness", SC_NBT_FLOAT, own->setup->mossiness);
}

static const sc_piece_kind kind = {"rupo", sizeof(portal_piece), place, save};

// Draws a setup by weight. A single setup costs no draw.
static const portal_setup *draw_setup(const portal_config *config, sc_random *random) {
    float roll = config->setup_count > 1 ? sc_random_float(random) : 0;
    const portal_setup *setup = config->setups, *last = setup + config->setup_count - 1;
    for (; setup < last; setup++) {
        roll -= setup->weight / config->total_weight;
        if (!(roll >= 0))
            break;
    }
    return setup;
}

static int32_t draw_nether_y(sc_random *random, bool has_air) {
    if (has_air)
        return sc_random_inclusive(random, 32, 100);
    // Half of those with no air pocket lie just under the surface of the lava sea.
    if (sc_random_float(random) < 0.5F)
        return sc_random_inclusive(random, 27, 29);
    return sc_random_inclusive(random, 29, 100);
}

// Draws the height that the portal starts to sink from.
static int32_t draw_y(sc_layout *layout, const portal_piece *own, sc_block_box box) {
    sc_random *random = &layout->random;
    portal_placement placement = own->setup->placement;
    if (placement == IN_NETHER)
        return draw_nether_y(random, own->has_air);
    sc_pos centre = sc_block_box_centre(box);
    int32_t surface = sc_layout_height(layout, ground_of(own->setup), centre.x, centre.z) - 1,
            hidden = surface - sc_block_box_size(box).y,
            lowest = placement == IN_MOUNTAIN ? 70 : layout->dimension.min_y + FLOOR_MARGIN;
    if (placement == IN_MOUNTAIN || placement == UNDERGROUND)
        return lowest < hidden ? sc_random_inclusive(random, lowest, hidden) : hidden;
    return placement == PARTLY_BURIED ? hidden + sc_random_inclusive(random, 2, 8) : surface;
}

// Lowers `y` until at least three of the box's four corners are in the ground.
static int32_t sink(sc_layout *layout, const portal_setup *setup, sc_block_box box, int32_t y) {
    for (; y > layout->dimension.min_y + FLOOR_MARGIN; y--) {
        int open = 0;
        for (int i = 0; i < 4 && open < 2; i++) {
            sc_state state = sc_layout_block(layout, (sc_pos){i % 2 ? box.high.x : box.low.x, y,
                                                              i / 2 ? box.high.z : box.low.z});
            bool is_open = setup->placement == ON_SEA_BED ? !sc_state_has(state, SC_BLOCKS_MOTION)
                                                          : sc_state_has(state, SC_IS_AIR);
            if (is_open)
                open++;
        }
        if (open < 2)
            break;
    }
    return y;
}

// Returns whether it is cold enough to snow there.
static bool is_cold_at(sc_layout *layout, sc_pos pos) {
    const portal_config *config = layout->config;
    sc_temperature_noise temperature_noise = config->temperature_noise;
    temperature_noise.sea_level = layout->sea_level;
    sc_biome_id biome = sc_layout_biome(layout, (sc_pos){pos.x >> 2, pos.y >> 2, pos.z >> 2});
    return sc_temperature_at(&temperature_noise, &config->biomes->biomes.items[biome], pos) < 0.15F;
}

static bool lay_out(sc_layout *layout) {
    const portal_config *config = layout->config;
    sc_random *random = &layout->random;
    portal_piece own = {.setup = draw_setup(config, random)};
    own.has_air = own.setup->air_chance == 1 ||
                  (own.setup->air_chance > 0 && sc_random_float(random) < own.setup->air_chance);
    // One portal in twenty is a giant.
    sc_template_handle *name = sc_random_float(random) < 0.05F
                                   ? config->giants[sc_random_below(random, GIANT_PORTALS)]
                                   : config->portals[sc_random_below(random, PORTALS)];
    const sc_structure_template *template = sc_template_of(name);
    sc_pose pose = {sc_unsettled_origin(layout),
                    {.quarter_turns = sc_random_below(random, 4)},
                    {template->size.x / 2, 0, template->size.z / 2}};
    pose.turn.mirror = sc_random_float(random) < 0.5F ? SC_NO_MIRROR : SC_MIRROR_FRONT_BACK;
    sc_block_box box = sc_template_box(template, &pose);
    pose.origin.y = sink(layout, own.setup, box, draw_y(layout, &own, box));
    if (!sc_layout_is_valid_biome(layout, pose.origin))
        return false;
    own.is_cold = own.setup->can_be_cold && is_cold_at(layout, pose.origin);
    own.base = sc_template_part(name, pose);
    *(portal_piece *)sc_add_template_piece(layout, &kind, own.base)->data = own;
    return true;
}

// The game builds a portal's processors in code. Here they are written as a pack would have them.
#define RULE(test, from, to)                                                                       \
    "{'input_predicate': {'block': '" from "', 'predicate_type': " test "},"                       \
    " 'location_predicate': {'predicate_type': 'always_true'}, 'output_state': {'Name': '" to      \
    "'}}"
#define ALWAYS(from, to) RULE("'block_match'", from, to)
#define SOMETIMES(chance, from, to) RULE("'random_block_match', 'probability': " #chance, from, to)

static const char *lava_rule(const portal_setup *setup, bool is_cold) {
    if (setup->placement == ON_SEA_BED)
        return ALWAYS("lava", "magma_block");
    if (is_cold)
        return ALWAYS("lava", "netherrack");
    return SOMETIMES(0.2, "lava", "magma_block");
}

static const sc_processor_list *processors_of(const sc_structure_reader *reader,
                                              const portal_setup *setup, bool is_cold) {
    char mossiness[G_ASCII_DTOSTR_BUF_SIZE];
    return sc_builtin_processors(
        reader->templates, reader->doc->error,
        "[{'processor_type': 'rule', 'rules': [%s, %s %s]},"
        " {'processor_type': 'block_age', 'mossiness': %s},"
        " {'processor_type': 'protected_blocks', 'value': '#features_cannot_replace'},"
        " {'processor_type': 'lava_submerged_block'}, {'processor_type': '%s'}]",
        SOMETIMES(0.3, "gold_block", "air"), lava_rule(setup, is_cold),
        is_cold ? "" : "," SOMETIMES(0.07, "netherrack", "magma_block"),
        g_ascii_dtostr(mossiness, sizeof mossiness, setup->mossiness),
        setup->is_blackstone ? "blackstone_replace" : "nop");
}

static portal_setup read_setup(const sc_structure_reader *reader, const cJSON *json) {
    const sc_doc *doc = reader->doc;
    portal_setup setup = {
        .placement = (portal_placement)sc_doc_choice(
            doc, json, "placement", "placement", placement_names, G_N_ELEMENTS(placement_names))};
    setup.weight = sc_doc_float(doc, json, "weight");
    setup.air_chance = sc_doc_chance(doc, json, "air_pocket_probability");
    setup.mossiness = sc_doc_chance(doc, json, "mossiness");
    setup.is_overgrown = sc_doc_bool(doc, json, "overgrown");
    setup.has_vines = sc_doc_bool(doc, json, "vines");
    setup.can_be_cold = sc_doc_bool(doc, json, "can_be_cold");
    setup.is_blackstone = sc_doc_bool(doc, json, "replace_with_blackstone");
    if (!(setup.weight > 0))
        sc_doc_fail(doc, json, "the weight must be above 0");
    for (int is_cold = 0; is_cold <= setup.can_be_cold && !sc_failed(doc->error); is_cold++)
        setup.processors[is_cold] = processors_of(reader, &setup, is_cold);
    return setup;
}

static const void *read_portal(const sc_structure_reader *reader) {
    portal_config *config = SC_ARENA_NEW(reader->arena, portal_config, 1);
    const cJSON *setups = sc_doc_array(reader->doc, reader->json, "setups"), *json;
    config->setups = SC_ARENA_NEW(reader->arena, portal_setup, (size_t)cJSON_GetArraySize(setups));
    cJSON_ArrayForEach (json, setups) {
        config->setups[config->setup_count] = read_setup(reader, json);
        config->total_weight += config->setups[config->setup_count++].weight;
    }
    if (config->setup_count == 0)
        sc_doc_fail(reader->doc, setups, "a ruined portal needs a setup");
    for (int i = 0; i < PORTALS; i++)
        config->portals[i] = sc_read_template(reader, "ruined_portal/portal_%d", i + 1);
    for (int i = 0; i < GIANT_PORTALS; i++)
        config->giants[i] = sc_read_template(reader, "ruined_portal/giant_portal_%d", i + 1);
    config->biomes = reader->biomes;
    config->temperature_noise = sc_temperature_noise_make(sc_packs_game(reader->packs), 0);
    return config;
}

const sc_structure_type sc_ruined_portal_type = {"ruined_portal", read_portal, lay_out,
                                                 .biome_column = {true, 0, 0}};
