// The readers of capture files, apart from those in movement.h and structure_starts.h. Each is
// described at the top of its own file, and docs/checks.md gives the results.
#pragma once

#include "goldens/captures/capture.h"

// These run the simulation: sessions, Flint tests and self-checking machines. The last only
// recognises a machine's settings, so that they are not reported as an unknown capture.
extern const sc_capture_reader sc_session_reader, sc_flint_reader, sc_machine_reader,
    sc_test_setting_reader;

// These read SteelMC's hashes of chunks.
extern const sc_capture_reader sc_stage_hash_reader, sc_biome_hash_reader, sc_hash_prefix_reader;

// These read Pumpkin's dumps of blocks and its samples.
extern const sc_capture_reader sc_block_array_reader, sc_sample_row_reader;

// These read lodestone's files of values and its dumps of blocks.
extern const sc_capture_reader sc_random_value_reader, sc_noise_value_reader,
    sc_density_value_reader, sc_carver_dump_reader, sc_column_dump_reader, sc_feature_dump_reader;

// This reads Clustine's values of a noise router.
extern const sc_capture_reader sc_router_value_reader;

// This reads the world spawns that the game chose for some seeds.
extern const sc_capture_reader sc_spawn_point_reader;

// This reads loot that the game rolled from a known table and seed.
extern const sc_capture_reader sc_loot_reader;

// This reads entities and block entities before and after the game upgraded them.
extern const sc_capture_reader sc_upgrade_pair_reader;

// This reads the palettes of Bedrock's blocks, and Geyser's mappings.
extern const sc_capture_reader sc_bedrock_table_reader;

// Whether the line is from the game's log, such as "[12:00:00] ...", as opposed to the start of a
// JSON array.
static inline bool sc_is_log_line(const char *line) {
    return line[0] == '[' && line[1 + strspn(line + 1, "0123456789")] == ':';
}
