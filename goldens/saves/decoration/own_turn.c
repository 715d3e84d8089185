#include "goldens/saves/decoration/own_turn.h"

sc_chunk *sc_chunk_after_own_turn(const sc_decoration_run *run, int cell) {
    sc_chunk *chunk = sc_chunk_copy(run->tile->chunks[cell].terrain);
    if (run->decorations[cell])
        sc_edits_write_blocks(&sc_part_written_by(run, cell, SC_NEAR_SELF)->edits.blocks, chunk);
    return chunk;
}
