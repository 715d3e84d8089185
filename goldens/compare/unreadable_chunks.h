// Going on past the chunks of a source that cannot be read.
#pragma once

#include "corpus/source.h"
#include "goldens/report.h"

// Reads every chunk, so call it only once one has failed. Takes the damaged ones out of the source,
// and out of `other` unless that is NULL, and adds an error that names them. False if there is
// none.
bool sc_set_damage_aside(sc_source *source, sc_source *other, int32_t threads, sc_report *report);
