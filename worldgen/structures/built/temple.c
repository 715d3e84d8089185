#include "worldgen/structures/built/temple.h"

enum { UNSETTLED_Y = 64 };

const void *sc_read_temple(const sc_structure_reader *reader, const sc_temple_design *design) {
    static const char *const names[] = {"building", NULL};
    return sc_read_plans(reader->arena, design->plans, names, design->flag_names,
                         reader->doc->error);
}

bool sc_lay_out_temple(sc_layout *layout, const sc_temple_design *design) {
    sc_pos corner = sc_start_corner(layout, 0, UNSETTLED_Y), size = design->size;
    if (!sc_layout_is_valid_biome_on_top(layout, SC_WORLD_SURFACE_WG))
        return false;
    if (design->needs_dry_corners &&
        sc_layout_lowest_corner(layout, corner.x, corner.z, size.x, size.z) < layout->sea_level)
        return false;
    sc_direction heading = sc_random_heading(&layout->random);
    if (!sc_runs_along_z(heading))
        size = (sc_pos){size.z, size.y, size.x};
    sc_block_box box = {corner, sc_offset(corner, size.x - 1, size.y - 1, size.z - 1)};
    sc_temple *temple = sc_add_piece(layout, &design->piece, box, heading, 0)->data;
    temple->ground_y = -1;
    return true;
}

void sc_save_temple(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_temple_design *design = (const sc_temple_design *)piece->kind;
    const sc_temple *temple = piece->data;
    sc_record_int(record, "Width", design->size.x);
    sc_record_int(record, "Height", design->size.y);
    sc_record_int(record, "Depth", design->size.z);
    sc_record_int(record, "HPos", temple->ground_y);
    sc_record_flags(record, design->flag_names, design->saved_flags, temple->flags);
}

void sc_settle_temple(sc_structure_piece *piece, int32_t ground_y, int32_t sunk_by) {
    ((sc_temple *)piece->data)->ground_y = ground_y;
    piece->box =
        sc_block_box_move(piece->box, (sc_pos){0, ground_y - sunk_by - piece->box.low.y, 0});
}

void sc_place_temple_on_mean_ground(sc_structure_piece *piece, sc_piece_context *context) {
    sc_pos size = sc_block_box_size(piece->box);
    int32_t sum = 0;
    for (int32_t x = piece->box.low.x; x <= piece->box.high.x; x++)
        for (int32_t z = piece->box.low.z; z <= piece->box.high.z; z++)
            sum += sc_worldgen_height(context->level, SC_MOTION_BLOCKING_NO_LEAVES, x, z);
    sc_settle_temple(piece, sum / (size.x * size.z), 0);
    sc_temple *temple = piece->data;
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    temple->flags = sc_place_plan(&writer, context->config, temple->flags);
}
