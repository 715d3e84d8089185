// Setting apart the chunks that an older version of the game generated.
//
// A DataVersion says when a chunk was last saved, and not when it was generated. So a chunk is set
// apart only on other evidence, and never merely because it differs. From then on the check treats
// it as one that the save lacks, and reports it as not measured.
#pragma once

#include "goldens/saves/versions/versions.h"

// A chunk that an older version must have generated.
typedef struct {
    sc_chunk_pos pos;
    int32_t reach;    // how many rings of chunks around it can differ because of that
    const char *sign; // what shows it, as words that can follow "it has"
} sc_older_chunk;

// A list of those.
typedef SC_LIST(sc_older_chunk) sc_older_chunks;

// The furthest reach of any.
enum { SC_OLDER_CHUNK_REACH = 7 };

// Lists the chunks of a dimension that have a mark of an upgrade, or that have terrain and an older
// DataVersion than `game`. `origins` is indexed like the dimension's entries.
sc_older_chunks sc_find_marked_chunks(const sc_saved_dimension *dimension, const sc_game *game,
                                      const sc_chunk_origin *origins);

// Takes every chunk within the reach of one of these out of the check, and adds a case that counts
// and names them. `subject` ends the case's name. If that takes none, it adds no case.
void sc_set_apart(const sc_saved_dimension *dimension, const sc_older_chunks *older,
                  const char *subject);
