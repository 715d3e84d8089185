#include "worldgen/structures/built/mansion_blocks.h"
#include "worldgen/structures/built/piece_writer.h"

// `facing` is the rest of a marker such as "ChestWest".
static void place_chest(const sc_structure_piece *piece, sc_piece_context *context,
                        const char *facing, sc_pos pos) {
    const sc_template_piece *part = piece->data;
    sc_state chest = sc_default_state(SC_BLOCK_CHEST);
    // A mirrored room's chest is only rotated.
    SC_EACH_HORIZONTAL (side)
        if (!g_ascii_strcasecmp(facing, sc_direction_names[side]))
            chest = sc_transform_state((sc_transform){SC_NO_MIRROR, part->pose.turn.quarter_turns},
                                       sc_state_facing(chest, side));
    if (sc_worldgen_is(context->level, pos, SC_BLOCK_CHEST))
        return;
    sc_worldgen_set_state(context->level, pos, chest);
    sc_worldgen_set_loot(context->level, pos, "minecraft:chests/woodland_mansion", context->random);
}

static void add_mobs(sc_worldgen_level *level, sc_pos pos, const char *mob, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        sc_add_persistent_mob(level, pos, mob);
    sc_worldgen_set_state(level, pos, SC_AIR);
}

static void on_marker(sc_structure_piece *piece, sc_piece_context *context, const char *marker,
                      sc_pos pos) {
    sc_worldgen_level *level = context->level;
    if (g_str_has_prefix(marker, "Chest"))
        place_chest(piece, context, marker + strlen("Chest"), pos);
    else if (g_str_equal(marker, "Mage"))
        add_mobs(level, pos, "evoker", 1);
    else if (g_str_equal(marker, "Warrior"))
        add_mobs(level, pos, "vindicator", 1);
    else if (g_str_equal(marker, "Group of Allays"))
        add_mobs(level, pos, "allay", sc_random_inclusive(level->view.random, 1, 3));
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    sc_template_placement placement = {.skips_structure_blocks = true, .skips_entities = true};
    sc_place_template_piece(piece, context, placement, on_marker);
}

static void save(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_template_piece *part = piece->data;
    sc_save_rotated_piece(piece, record);
    sc_record_text(record, "Mi", sc_mirror_names[part->pose.turn.mirror]);
}

const sc_piece_kind sc_mansion_piece = {"wmp", sizeof(sc_template_piece), place, save};

static void fill_foundation_column(sc_worldgen_level *level, sc_pos floor) {
    if (sc_worldgen_is_air(level, floor))
        return;
    for (sc_pos pos = sc_below(floor);
         pos.y > level->min_y &&
         (sc_worldgen_is_air(level, pos) || sc_is_liquid(sc_worldgen_get_block(level, pos)));
         pos.y--)
        sc_worldgen_set_block(level, pos, SC_BLOCK_COBBLESTONE);
}

void sc_place_mansion_foundation(sc_piece_context *context) {
    sc_block_box ground_floor = context->clip;
    ground_floor.low.y = ground_floor.high.y = sc_pieces_box(context->start).low.y;
    for (size_t i = 0; i < context->start->pieces.count; i++) {
        sc_block_box part =
            sc_block_box_overlap(context->start->pieces.items[i]->box, ground_floor);
        SC_EACH_POS_YXZ (pos, part)
            fill_foundation_column(context->level, pos);
    }
}
