#include "goldens/saves/decoration/decoration.h"

// The index of UNDERGROUND_ORES among the game's decoration steps.
enum { ORE_STEP = 6 };

void sc_decoration_add_feature(sc_decoration *decoration, const sc_feature_run *run, int32_t min_y,
                               uint64_t (*squares)[SC_HASHED_SQUARES]) {
    uint64_t hash_of_all = 0;
    for (size_t i = 0; i < run->writes.count; i++) {
        sc_watched_write write = run->writes.items[i];
        // x and z count from the corner of the 3 by 3 chunks.
        uint32_t x = (uint32_t)(write.pos.x - (run->chunk.x - 1) * 16),
                 z = (uint32_t)(write.pos.z - (run->chunk.z - 1) * 16),
                 at = (uint32_t)(write.pos.y - min_y) << 8 | (z & 15) << 4 | (x & 15);
        uint64_t hash = sc_mix_stafford13((uint64_t)at << 16 | write.state);
        SC_PUSH(decoration->parts[x / 16 * 3 + z / 16].writes,
                (sc_logged_write){at, write.state, (uint16_t)decoration->features.count});
        if (squares)
            squares[x / 8][z / 8] += hash;
        hash_of_all += hash;
    }
    // Which blocks an ore vein replaces depends on the veins that overlap it, and so on the order,
    // even though it lies in the same place. Its number of draws tells better whether it has moved.
    bool is_structure = run->index < 0, is_ore = run->step == ORE_STEP && !is_structure;
    uint64_t fingerprint = is_ore ? (uint64_t)run->draws : hash_of_all;
    SC_PUSH(decoration->features,
            (sc_logged_feature){run->name, run->draws, fingerprint, is_structure});
}

// Each square's hash is multiplied by an odd number of its own, so that the same write in two
// chunks hashes differently.
void sc_decoration_set_hashes(sc_decoration *decoration, uint64_t (*squares)[SC_HASHED_SQUARES]) {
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
    for (int near = 0; near < SC_NEAR; near++) {
        SC_LIST_FREE(decoration->parts[near].writes);
        sc_edits_clear(&decoration->parts[near].lists);
    }
    SC_LIST_FREE(decoration->features);
    sc_settled_free(decoration->settled);
    g_free(decoration);
}
