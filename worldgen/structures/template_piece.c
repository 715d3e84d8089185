#include "worldgen/structures/template_piece.h"

sc_structure_piece *sc_add_template_piece(sc_layout *layout, const sc_piece_kind *kind,
                                          sc_template_piece part) {
    sc_structure_piece *piece =
        sc_add_piece(layout, kind, sc_template_box(part.template, &part.pose), SC_NORTH, 0);
    *(sc_template_piece *)piece->data = part;
    return piece;
}

sc_template_piece sc_template_part(sc_template_handle *name, sc_pose pose) {
    return (sc_template_piece){sc_template_id(name), sc_template_of(name), pose};
}

sc_template_handle *sc_read_template(const sc_structure_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *id = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_template_named(reader->templates, id);
}

void sc_move_template_piece(sc_structure_piece *piece, sc_pos by) {
    sc_template_piece *part = piece->data;
    part->pose.origin = sc_pos_add(part->pose.origin, by);
    piece->box = sc_block_box_move(piece->box, by);
}

void sc_save_template_piece(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_template_piece *part = piece->data;
    sc_record_int(record, "TPX", part->pose.origin.x);
    sc_record_int(record, "TPY", part->pose.origin.y);
    sc_record_int(record, "TPZ", part->pose.origin.z);
    sc_record_text(record, "Template", part->name);
}

void sc_save_rotated_piece(const sc_structure_piece *piece, const sc_piece_record *record) {
    sc_save_template_piece(piece, record);
    sc_record_text(
        record, "Rot",
        sc_rotation_names[((const sc_template_piece *)piece->data)->pose.turn.quarter_turns]);
}

void sc_place_template_piece(sc_structure_piece *piece, sc_piece_context *context,
                             sc_template_placement placement, sc_marker_handler *on_marker) {
    const sc_template_piece *part = piece->data;
    placement.template = part->template;
    placement.pose = part->pose;
    placement.clip = context->clip;
    placement.random = context->random;
    // In patch order no chunk sees what its neighbours place, so a ladder by the border would fall
    // for want of the wall behind it.
    placement.keeps_shapes_at_clip_edge = context->is_patch;
    placement.reference = sc_piece_context_reference(context);
    if (!sc_place_template(context->level, &placement))
        return;
    const sc_template_palette *palette = sc_template_palette_at(part->template, part->pose.origin);
    // A palette lists its blocks that have block entity data last. Markers and jigsaws are among
    // them.
    const sc_template_block *end = palette->blocks.items + palette->blocks.count, *first = end;
    while (first > palette->blocks.items && first[-1].nbt)
        first--;
    for (const sc_template_block *block = first; block < end && on_marker; block++) {
        sc_pos pos = sc_pose_pos(&part->pose, block->pos);
        if (sc_state_is(block->state, SC_BLOCK_STRUCTURE_BLOCK) &&
            sc_block_box_contains(context->clip, pos) &&
            strcmp(sc_nbt_text(block->nbt, "mode", ""), "DATA") == 0)
            on_marker(piece, context, sc_nbt_text(block->nbt, "metadata", ""), pos);
    }
    // A jigsaw block turns into its final_state.
    for (const sc_template_block *block = first; block < end; block++) {
        sc_pos pos = sc_pose_pos(&part->pose, block->pos);
        if (sc_state_is(block->state, SC_BLOCK_JIGSAW) && sc_block_box_contains(context->clip, pos))
            sc_worldgen_write(context->level, pos, block->final_state, SC_UPDATE_NEIGHBOURS);
    }
}
