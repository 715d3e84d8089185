// A Nether fossil (NetherFossilStructure): bones on the first floor below a random point.
#include "worldgen/structures/templated/types.h"

enum { FOSSILS = 14 };

typedef struct {
    sc_height_provider height;
    sc_template_handle *fossils[FOSSILS];
} fossil_config;

// Half of all fossils try one spot of their floor for a dried ghast. The draws depend only on the
// fossil's position, so every chunk agrees.
static void place_dried_ghast(sc_piece_context *context, sc_block_box box) {
    sc_random random = sc_random_of_world_pos(context->seed, sc_block_box_centre(box));
    if (sc_random_float(&random) >= 0.5F)
        return;
    sc_pos pos = box.low;
    pos.x += sc_random_below(&random, sc_block_box_size(box).x);
    pos.z += sc_random_below(&random, sc_block_box_size(box).z);
    if (sc_worldgen_is_air(context->level, pos))
        sc_worldgen_set_state(
            context->level, pos,
            sc_transform_state((sc_transform){.quarter_turns = sc_random_below(&random, 4)},
                               sc_default_state(SC_BLOCK_DRIED_GHAST)));
}

// Every chunk that the fossil touches places the whole of it.
static void place(sc_structure_piece *piece, sc_piece_context *context) {
    context->clip = sc_block_box_union(context->clip, piece->box);
    sc_place_template_piece(
        piece, context, (sc_template_placement){.skips_structure_blocks = true, .skips_air = true},
        NULL);
    place_dried_ghast(context, piece->box);
}

static const sc_piece_kind kind = {"nefos", sizeof(sc_template_piece), place,
                                   sc_save_rotated_piece};

// Moves `pos` down to the first block with air above it that a fossil can lie on. Returns false if
// there is none above sea level.
static bool find_floor(sc_layout *layout, sc_pos *pos) {
    for (sc_state above = sc_layout_block(layout, *pos); --pos->y > layout->sea_level;) {
        sc_state state = sc_layout_block(layout, *pos);
        if (sc_state_has(above, SC_IS_AIR) &&
            (sc_state_is(state, SC_BLOCK_SOUL_SAND) || sc_face_sturdy(state, SC_UP)))
            return true;
        above = state;
    }
    return false;
}

static bool lay_out(sc_layout *layout) {
    const fossil_config *config = layout->config;
    sc_pose pose = {.origin.x = layout->chunk.x * 16 + sc_random_below(&layout->random, 16)};
    pose.origin.z = layout->chunk.z * 16 + sc_random_below(&layout->random, 16);
    pose.origin.y = sc_draw_height(&config->height, &layout->random);
    if (!sc_layout_column_has_valid_biome(layout, pose.origin.x, pose.origin.z) ||
        !find_floor(layout, &pose.origin) || !sc_layout_is_valid_biome(layout, pose.origin))
        return false;
    pose.turn.quarter_turns = sc_random_below(&layout->random, 4);
    sc_add_template_piece(
        layout, &kind,
        sc_template_part(config->fossils[sc_random_below(&layout->random, FOSSILS)], pose));
    return true;
}

// One chunk in four is a candidate, so it pays to work out how far a fossil can reach.
static const void *read_fossil(const sc_structure_reader *reader) {
    fossil_config *config = SC_ARENA_NEW(reader->arena, fossil_config, 1);
    config->height =
        sc_doc_height_provider(reader->arena, reader->doc, reader->json, "height", reader->heights);
    for (int i = 0; i < FOSSILS; i++) {
        config->fossils[i] = sc_read_template(reader, "nether_fossils/fossil_%d", i + 1);
        sc_pos size = sc_template_of(config->fossils[i])->size;
        *reader->reach_blocks = MAX(*reader->reach_blocks, 1 + MAX(ABS(size.x), ABS(size.z)));
    }
    return config;
}

const sc_structure_type sc_nether_fossil_type = {"nether_fossil", read_fossil, .lay_out = lay_out};
