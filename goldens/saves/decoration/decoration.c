#include "goldens/saves/decoration/decoration.h"

// A region's parts count with x fastest, and a decoration's with z fastest.
static int part_of(int near) {
    return near % 3 * 3 + near / 3;
}

void sc_decoration_add_feature(sc_decoration *decoration, const sc_feature_run *run,
                               sc_square_hashes squares) {
    sc_logged_feature logged = {run->name,
                                run->seed,
                                run->draws,
                                (uint64_t)run->draws,
                                .placed = run->placed,
                                .draws_gaussians = run->draws_gaussians};
    size_t earlier = decoration->features.count;
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_block_edits *writes = &run->parts[part_of(near)].blocks;
        logged.ends[near] = (uint32_t)writes->count;
        for (size_t i = earlier ? decoration->features.items[earlier - 1].ends[near] : 0;
             i < writes->count; i++) {
            sc_block_edit write = writes->items[i];
            uint64_t hash = sc_mix_stafford13((uint64_t)(uint16_t)write.y << 24 |
                                              (uint64_t)write.column << 16 | write.state);
            squares[near / 3 * 2 + (write.column >> 3 & 1)][near % 3 * 2 + (write.column >> 7)] +=
                hash;
            logged.fingerprint += hash;
        }
    }
    SC_PUSH(decoration->features, logged);
}

// Each square's hash is multiplied by an odd number of its own, so that the same write in two
// chunks hashes differently.
void sc_decoration_finish(sc_decoration *decoration, const sc_edits *parts,
                          sc_square_hashes squares) {
    for (int near = 0; near < SC_NEAR; near++)
        decoration->parts[near].edits = parts[part_of(near)];
    for (int x = 0; x < SC_HASHED_SQUARES; x++)
        for (int z = 0; z < SC_HASHED_SQUARES; z++) {
            uint64_t hash = squares[x][z] * (uint64_t)(2 * (x * SC_HASHED_SQUARES + z) + 1);
            decoration->parts[x / 2 * 3 + z / 2].hash += hash;
            // A square fills a corner of its chunk, so it is close to the 2 by 2 chunks that meet
            // at that corner.
            int far_x = (x + 1) / 2, far_z = (z + 1) / 2;
            for (int i = 0; i < 4; i++)
                decoration->influence[(far_x + i / 2) * 5 + far_z + i % 2] += hash;
        }
}

// A search makes and drops decorations by the thousand, so they have no arena.
void sc_decoration_free(sc_decoration *decoration) {
    if (!decoration)
        return;
    for (int near = 0; near < SC_NEAR; near++)
        sc_edits_clear(&decoration->parts[near].edits);
    SC_LIST_FREE(decoration->features);
    sc_settled_free(decoration->settled);
    g_free(decoration);
}
