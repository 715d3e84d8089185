// A shipwreck (ShipwreckPieces), on the sea bed or half sunk in a beach.
//
// Unverified: beached wrecks, of which no capture holds a start.
#include "worldgen/structures/templated/types.h"

enum { MOST_WRECKS = 20, LARGEST_TO_SETTLE = 32 };

typedef struct {
    bool is_beached;
    sc_template_handle *wrecks[MOST_WRECKS];
    int32_t count;
} wreck_config;

typedef struct {
    sc_template_piece base;
    bool is_beached, has_settled;
} wreck_piece;

static sc_heightmap_kind ground_of(bool is_beached) {
    return is_beached ? SC_WORLD_SURFACE_WG : SC_OCEAN_FLOOR_WG;
}

// Settles the wreck, given the lowest and the mean height of the ground under it.
static void rest_at(sc_structure_piece *piece, int32_t lowest, int32_t mean, sc_random *random) {
    wreck_piece *own = piece->data;
    int32_t y = mean;
    if (own->is_beached)
        y = lowest - own->base.template->size.y / 2 - sc_random_below(random, 3);
    sc_settle_template_piece(piece, y);
    own->has_settled = true;
}

// The game measures the ground where the wreck would lie if it were not rotated.
static void settle(sc_structure_piece *piece, sc_piece_context *context) {
    const wreck_piece *own = piece->data;
    sc_pos origin = own->base.pose.origin, size = own->base.template->size;
    int32_t lowest = INT32_MAX, area = MAX(size.x, 1) * MAX(size.z, 1), sum = 0;
    for (int32_t i = 0; i < area; i++) {
        int32_t y =
            sc_worldgen_height(context->level, ground_of(own->is_beached),
                               origin.x + i % MAX(size.x, 1), origin.z + i / MAX(size.x, 1));
        lowest = MIN(lowest, y);
        sum += y;
    }
    rest_at(piece, lowest, sum / area, sc_settling_random(context));
}

static void on_marker(sc_structure_piece *piece, sc_piece_context *context, const char *marker,
                      sc_pos pos) {
    static const char *const tables[][2] = {
        {"map_chest", "minecraft:chests/shipwreck_map"},
        {"treasure_chest", "minecraft:chests/shipwreck_treasure"},
        {"supply_chest", "minecraft:chests/shipwreck_supply"}};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        if (strcmp(marker, tables[i][0]) == 0)
            sc_worldgen_set_loot(context->level, sc_below(pos), tables[i][1], context->random);
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    if (!((wreck_piece *)piece->data)->has_settled)
        settle(piece, context);
    sc_place_template_piece(
        piece, context, (sc_template_placement){.skips_structure_blocks = true, .skips_air = true},
        on_marker);
}

static void save(const sc_structure_piece *piece, const sc_piece_record *record) {
    const wreck_piece *own = piece->data;
    sc_save_rotated_piece(piece, record);
    sc_record_flag(record, "isBeached", own->is_beached);
    sc_record_flag(record, "height_adjusted", own->has_settled);
}

static void load(sc_structure_piece *piece, const sc_nbt *saved) {
    if (!sc_nbt_integer(saved, "height_adjusted", 0))
        return;
    sc_settle_template_piece(piece, sc_saved_height(sc_nbt_integer(saved, "TPY", 0)));
    ((wreck_piece *)piece->data)->has_settled = true;
}

static const sc_piece_kind kind = {"shipwreck", sizeof(wreck_piece), place, save};

// A pack's wreck may be too large for any one chunk to see the ground under it. Such a wreck is
// settled while it is laid out, from the noise at its four corners.
static void settle_by_corners(sc_layout *layout, sc_structure_piece *piece) {
    sc_pos low = piece->box.low, size = sc_block_box_size(piece->box);
    int32_t lowest = INT32_MAX, sum = 0;
    for (int i = 0; i < 4; i++) {
        int32_t y = sc_layout_height(layout, SC_WORLD_SURFACE_WG, low.x + i / 2 * size.x,
                                     low.z + i % 2 * size.z) -
                    1;
        lowest = MIN(lowest, y);
        sum += y;
    }
    rest_at(piece, lowest, sum / 4, &layout->random);
}

static bool lay_out(sc_layout *layout) {
    const wreck_config *config = layout->config;
    if (!sc_layout_is_valid_biome_on_top(layout, ground_of(config->is_beached)))
        return false;
    sc_pose pose = {sc_unsettled_origin(layout),
                    {.quarter_turns = sc_random_below(&layout->random, 4)},
                    {4, 0, 15}};
    sc_structure_piece *piece = sc_add_template_piece(
        layout, &kind,
        sc_template_part(config->wrecks[sc_random_below(&layout->random, config->count)], pose));
    wreck_piece *own = piece->data;
    own->is_beached = config->is_beached;
    if (MAX(own->base.template->size.x, own->base.template->size.y) > LARGEST_TO_SETTLE)
        settle_by_corners(layout, piece);
    return true;
}

// Lists the templates in the game's order, which the draw indexes. On a beach none lies upside
// down, and no degraded one lies on its side.
static const void *read_wreck(const sc_structure_reader *reader) {
    static const char *const lies[] = {"upsidedown", "sideways", "rightsideup"};
    static const char *const parts[] = {"full", "fronthalf", "backhalf"};
    wreck_config *config = SC_ARENA_NEW(reader->arena, wreck_config, 1);
    config->is_beached = sc_doc_bool(reader->doc, reader->json, "is_beached");
    for (int degraded = 0; degraded < 2; degraded++) {
        const char *ending = degraded ? "_degraded" : "";
        config->wrecks[config->count++] = sc_read_template(reader, "shipwreck/with_mast%s", ending);
        int first_lie = config->is_beached ? 1 + degraded : 0;
        for (int lie = first_lie; lie < 3; lie++)
            for (int part = 0; part < 3; part++)
                config->wrecks[config->count++] =
                    sc_read_template(reader, "shipwreck/%s_%s%s", lies[lie], parts[part], ending);
    }
    return config;
}

const sc_structure_type sc_shipwreck_type = {"shipwreck", read_wreck, .lay_out = lay_out,
                                             .settles_templates = true, .load_piece = load};
