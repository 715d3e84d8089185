// Saying what changed from one world to another, by stage and by feature.
#pragma once

#include "goldens/report.h"
#include "goldens/versions/world_pair.h"

// Generates both worlds, and adds what it finds to a case: as findings, and as "changes" in its
// JSON.
bool sc_explain_changes(const sc_world_pair *worlds, sc_case *judged, sc_error *error);
