// A row that mentions {seed} stands for one row for each seed; and a shard has its share of rows.
#pragma once

#include "corpus/corpus_files/shards.h"
#include "goldens/suite/manifest.h"

// Over those seeds, or if there are none, over each row's own.
bool sc_spread_rows(sc_manifest *manifest, const sc_seed_list *seeds, sc_error *error);
bool sc_keep_shard_of_rows(sc_manifest *manifest, sc_shard shard, sc_error *error);
