// Dropping the chunks of a source that cannot be read, so that one damaged chunk does not stop the
// rest from being compared.
#pragma once

#include "corpus/source.h"
#include "goldens/report.h"

// Removes the unreadable chunks from `source`, and the chunks at the same positions from `other`
// unless that is NULL. Adds a case to the report that names them, or returns false if there are
// none. It has to read every chunk, so call it only after a read has failed.
bool sc_drop_unreadable_chunks(sc_source *source, sc_source *other, int32_t threads,
                               sc_report *report);
