// An igloo (IglooPieces). Half of them have a ladder shaft down to a laboratory.
//
// Unverified: the blocks. Captures hold the starts of igloos, but none holds a finished chunk with
// one in it, so placing rests on this project's tests alone.
#include "worldgen/structures/templated/types.h"

typedef enum { TOP, SHAFT, LABORATORY, PARTS } igloo_part;

typedef struct {
    sc_template_handle *parts[PARTS];
} igloo_config;

typedef struct {
    sc_template_piece base;
    igloo_part part;
} igloo_piece;

// Each part turns about the ladder, which the offsets line up.
static const struct {
    const char *name;
    sc_pos pivot, offset;
} parts[PARTS] = {{"top", {3, 5, 5}, {0, 0, 0}},
                  {"middle", {1, 3, 1}, {2, -3, 4}},
                  {"bottom", {3, 6, 7}, {0, -3, -2}}};

static void on_marker(sc_structure_piece *piece, sc_piece_context *context, const char *marker,
                      sc_pos pos) {
    if (strcmp(marker, "chest") != 0)
        return;
    sc_worldgen_write(context->level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    sc_worldgen_set_loot(context->level, sc_below(pos), "minecraft:chests/igloo_chest",
                         context->random);
}

// Every part measures the ground in the same column, at the igloo's door, and is moved to it only
// while it is placed.
static void place(sc_structure_piece *piece, sc_piece_context *context) {
    const igloo_piece *own = piece->data;
    const sc_pose *pose = &own->base.pose;
    sc_pos offset = parts[own->part].offset,
           door = sc_pose_pos(pose, (sc_pos){3 - offset.x, 0, -offset.z});
    int32_t lift = sc_worldgen_height(context->level, SC_WORLD_SURFACE_WG, door.x, door.z) - 1 -
                   SC_UNSETTLED_Y;
    sc_move_template_piece(piece, (sc_pos){0, lift, 0});
    sc_place_template_piece(
        piece, context,
        (sc_template_placement){.skips_structure_blocks = true, .ignores_water = true}, on_marker);
    // With no shaft under it, the trapdoor becomes snow.
    sc_pos hatch = sc_pose_pos(pose, (sc_pos){3, 0, 5});
    if (own->part == TOP && !sc_worldgen_is_air(context->level, sc_below(hatch)) &&
        !sc_worldgen_is(context->level, sc_below(hatch), SC_BLOCK_LADDER))
        sc_worldgen_write(context->level, hatch, sc_default_state(SC_BLOCK_SNOW_BLOCK),
                          SC_UPDATE_NEIGHBOURS);
    sc_move_template_piece(piece, (sc_pos){0, -lift, 0});
}

static const sc_piece_kind kind = {"iglu", sizeof(igloo_piece), place, sc_save_rotated_piece};

// Adds a part, `depth` blocks below its usual place. A section of the shaft is 3 blocks high.
static void add_part(sc_layout *layout, igloo_part part, int quarters, int32_t depth) {
    const igloo_config *config = layout->config;
    sc_pose pose = {
        sc_step_by(sc_pos_add(sc_unsettled_origin(layout), parts[part].offset), SC_DOWN, depth),
        {.quarter_turns = quarters},
        parts[part].pivot};
    igloo_piece *own =
        sc_add_template_piece(layout, &kind, sc_template_part(config->parts[part], pose))->data;
    own->part = part;
}

static bool lay_out(sc_layout *layout) {
    if (!sc_layout_is_valid_biome_on_top(layout, SC_WORLD_SURFACE_WG))
        return false;
    int quarters = sc_random_below(&layout->random, 4);
    if (sc_random_double(&layout->random) < 0.5) {
        int32_t storeys = sc_random_inclusive(&layout->random, 4, 11);
        add_part(layout, LABORATORY, quarters, storeys * 3);
        for (int32_t i = 0; i < storeys - 1; i++)
            add_part(layout, SHAFT, quarters, i * 3);
    }
    add_part(layout, TOP, quarters, 0);
    return true;
}

static const void *read_igloo(const sc_structure_reader *reader) {
    igloo_config *config = SC_ARENA_NEW(reader->arena, igloo_config, 1);
    for (int part = 0; part < PARTS; part++)
        config->parts[part] = sc_read_template(reader, "igloo/%s", parts[part].name);
    return config;
}

const sc_structure_type sc_igloo_type = {"igloo", read_igloo, .lay_out = lay_out};
