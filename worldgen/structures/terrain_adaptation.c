// Terrain adaptation: collecting the structure pieces and jigsaw junctions near a chunk for the
// Beardifier, which adds density under them and takes it away around them.
#include "worldgen/structures/registry.h"

#include "worldgen/structures/jigsaw/jigsaw.h"

// A junction must lie strictly inside `near`.
static void add_junctions(sc_beardifier *beardifier, const sc_structure_piece *piece,
                          sc_block_box near) {
    for (const sc_jigsaw_junction *junction = sc_piece_junctions(piece); junction;
         junction = junction->next)
        if (sc_block_box_contains(sc_block_box_grow(near, -1), junction->ground))
            sc_beardifier_add(beardifier, SC_ADAPT_JUNCTION,
                              (sc_block_box){junction->ground, junction->ground},
                              junction->ground.y);
}

static void add_rigid_piece(sc_beardifier *beardifier, const sc_structure_piece *piece,
                            sc_terrain_adaptation adaptation) {
    if (sc_piece_is_rigid(piece))
        sc_beardifier_add(beardifier, adaptation, piece->box, sc_piece_ground_y(piece));
}

sc_beardifier *sc_beard_of(sc_structure_finder *structure_finder, sc_chunk_pos chunk) {
    enum { PIECES, JUNCTIONS, PASSES };
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, chunk);
    sc_block_box near =
        sc_block_box_grow(sc_chunk_block_box(chunk, INT32_MIN / 2, INT32_MAX / 2), SC_BEARD_REACH);
    sc_beardifier *beardifier = structure_finder->beardifier;
    sc_beardifier_clear(beardifier);
    // The game sums all the pieces and then all the junctions, and a sum of doubles depends on its
    // order.
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < starts->count; i++) {
            const sc_structure_start *start = starts->items[i];
            sc_terrain_adaptation adaptation = start->structure->adaptation;
            if (adaptation == SC_ADAPT_NONE)
                continue;
            for (size_t j = 0; j < start->pieces.count; j++) {
                const sc_structure_piece *piece = start->pieces.items[j];
                if (!sc_block_boxes_intersect_xz(piece->box, near))
                    continue;
                if (pass == PIECES)
                    add_rigid_piece(beardifier, piece, adaptation);
                else
                    add_junctions(beardifier, piece, near);
            }
        }
    }
    return sc_beardifier_is_empty(beardifier) ? NULL : beardifier;
}
