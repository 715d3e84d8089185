// The result of a job over a list, which is a suite's rows or gen's seeds. With --shard the result
// is only a part, and carries what merge_lists.h needs in order to join it to the others.
#pragma once

#include "cli/arguments.h"
#include "sim/data/packs.h"

// Adds the object "shard" to a result, or does nothing without --shard. `job_identity` is a text
// that holds everything that the shards of one job must have in common. Only its hash is stored,
// by which `merge` refuses parts of different jobs. `item_count` is the length of the whole list.
void cli_add_shard_json(cJSON *part, const cli_arguments *arguments, const GString *job_identity,
                        size_t item_count);

// Appends a line with the digest of each pack to such a text.
void cli_append_pack_digests(GString *job_identity, const sc_packs *packs);

// Adds a "digest" of all its "seeds" to the result of a list of seeds, and prints the result. The
// pretty format has a line for each seed only with `prints_each`, since `gen` has printed those as
// it went.
void cli_print_seeds(cJSON *result, cli_format format, bool prints_each);

// Prints the line for one entry of "seeds", and flushes it.
void cli_print_seed(const cJSON *entry);
