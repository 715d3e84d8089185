// A piece that is one template.
#pragma once

#include "worldgen/structures/layout.h"
#include "worldgen/structures/piece_context.h"

// The first member of such a piece's data.
typedef struct {
    const char *name; // as saved
    const sc_template *template;
    sc_pose pose;
} sc_template_piece;

sc_template_name *sc_read_template(const sc_structure_reader *reader, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

// One that is saved under its template's identifier.
sc_template_piece sc_template_part(sc_template_name *name, sc_pose pose);

// The rest of its data is zero.
sc_piece *sc_add_template_piece(sc_layout *layout, const sc_piece_kind *kind,
                                sc_template_piece part);

// Moves its box with it.
void sc_move_template_piece(sc_piece *piece, sc_pos by);

// Adds TPX, TPY, TPZ and Template.
void sc_save_template_piece(const sc_piece *piece, const sc_piece_record *record);

// Those, and Rot.
void sc_save_turned_piece(const sc_piece *piece, const sc_piece_record *record);

// Acts on a structure block in data mode, of those within the clip.
typedef void sc_marker_handler(sc_piece *piece, sc_piece_context *context, const char *marker,
                               sc_pos pos);

// `stamp` gives the processors and the options; the template, pose, clip and random source come
// from the piece and the plot. `on_marker` may be NULL.
void sc_place_template_piece(sc_piece *piece, sc_piece_context *context,
                             sc_template_placement placement, sc_marker_handler *on_marker);
