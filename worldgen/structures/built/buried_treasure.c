// Buried treasure (BuriedTreasurePieces): one chest, on the first rock below the sea bed or beach.
#include "worldgen/structures/built/piece_writer.h"
#include "worldgen/structures/built/types.h"

// The chest is always at (9, 9) in its chunk. Its height is found when it is placed.
enum { INSET = 9, UNSETTLED_Y = 90 };

static bool is_base_rock(sc_state state) {
    sc_block block = sc_state_block[state];
    return block == SC_BLOCK_SANDSTONE || block == SC_BLOCK_STONE || block == SC_BLOCK_ANDESITE ||
           block == SC_BLOCK_GRANITE || block == SC_BLOCK_DIORITE;
}

static bool is_air_or_liquid(const sc_worldgen_level *level, sc_pos pos) {
    return sc_worldgen_is_air(level, pos) ||
           sc_family_of(sc_worldgen_get_block(level, pos)) == SC_FAMILY_LIQUID;
}

// Fills the air and liquid around the chest with the block that the chest displaces, or with the
// rock below where that would have nothing under it.
static void bury(sc_worldgen_level *level, sc_pos pos) {
    sc_state rock = sc_worldgen_beside(level, pos, SC_DOWN);
    sc_state cover = is_air_or_liquid(level, pos) ? sc_default_state(SC_BLOCK_SAND)
                                                  : sc_worldgen_get_block(level, pos);
    SC_EACH_SIDE (side) {
        sc_pos beside = sc_step(pos, side);
        if (!is_air_or_liquid(level, beside))
            continue;
        bool would_fall = side != SC_UP && is_air_or_liquid(level, sc_below(beside));
        sc_worldgen_set_state(level, beside, would_fall ? rock : cover);
    }
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    sc_worldgen_level *level = context->level;
    sc_pos pos = piece->box.low;
    pos.y = sc_worldgen_height(level, SC_OCEAN_FLOOR_WG, pos.x, pos.z);
    while (pos.y > level->min_y && !is_base_rock(sc_worldgen_beside(level, pos, SC_DOWN)))
        pos.y--;
    if (pos.y <= level->min_y)
        return;
    bury(level, pos);
    piece->box = (sc_block_box){pos, pos};
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    sc_piece_writer_chest(&writer, (sc_pos){0, 0, 0}, "minecraft:chests/buried_treasure");
}

static const sc_piece_kind chest = {.id = "btp", .place = place};

static bool lay_out(sc_layout *layout) {
    if (!sc_layout_is_valid_biome_on_top(layout, SC_OCEAN_FLOOR_WG))
        return false;
    sc_pos pos = sc_start_corner(layout, INSET, UNSETTLED_Y);
    sc_add_piece(layout, &chest, (sc_block_box){pos, pos}, SC_NO_ORIENTATION, 0);
    return true;
}

const sc_structure_type sc_buried_treasure = {
    .name = "buried_treasure", .lay_out = lay_out, .reach_blocks = 1, .biome_column = {true, 8, 8}};
