// A structure piece that is one structure template, like the game's TemplateStructurePiece.
#pragma once

#include "worldgen/structures/layout.h"
#include "worldgen/structures/piece_context.h"

// The data of such a piece, or the first member of its data.
typedef struct {
    const char *name; // as saved
    const sc_structure_template *template;
    sc_pose pose;
} sc_template_piece;

// Names a template by a formatted identifier. Its file is not read until it is needed.
sc_template_handle *sc_read_template(const sc_structure_reader *reader, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

// Returns the data of a piece that is saved under its template's full identifier.
sc_template_piece sc_template_part(sc_template_handle *name, sc_pose pose);

// Adds a piece with the template's box. Its data starts with `part`, and the rest is zero.
sc_structure_piece *sc_add_template_piece(sc_layout *layout, const sc_piece_kind *kind,
                                          sc_template_piece part);

// Moves both the template's origin and the piece's box.
void sc_move_template_piece(sc_structure_piece *piece, sc_pos by);

// Saves the fields TPX, TPY, TPZ and Template.
void sc_save_template_piece(const sc_structure_piece *piece, const sc_piece_record *record);

// Saves those fields, and the rotation as Rot.
void sc_save_rotated_piece(const sc_structure_piece *piece, const sc_piece_record *record);

// Acts on a data marker, which is a structure block in data mode, as the game's handleDataMarker
// does. It is called for those within the clip.
typedef void sc_marker_handler(sc_structure_piece *piece, sc_piece_context *context,
                               const char *marker, sc_pos pos);

// Places the template, and then handles its data markers and jigsaw blocks. `placement` gives the
// processors and the options; the template, pose, clip and random source come from the piece and
// the context. `on_marker` may be NULL.
void sc_place_template_piece(sc_structure_piece *piece, sc_piece_context *context,
                             sc_template_placement placement, sc_marker_handler *on_marker);
