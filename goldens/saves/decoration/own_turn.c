#include "goldens/saves/decoration/own_turn.h"

#include "goldens/saves/block_index.h"

sc_chunk *sc_chunk_after_own_turn(const sc_decoration_run *run, int cell) {
    sc_chunk *chunk = sc_chunk_copy(run->tile->chunks[cell].terrain);
    if (!run->decorations[cell])
        return chunk;
    const sc_decoration_part *part = sc_part_written_by(run, cell, SC_NEAR_SELF);
    for (size_t i = 0; i < part->writes.count; i++) {
        sc_pos pos = sc_pos_at_index(chunk, part->writes.items[i].at);
        sc_chunk_set(chunk, pos.x, pos.y, pos.z, part->writes.items[i].state);
    }
    return chunk;
}
