// Which pack formats have the types of features, and of their parts, that not all formats have.
// Each reader knows the types of every version, and asks here whether the file may use one.
#pragma once

#include "sim/data/document.h"
#include "sim/data/game/feature_changes.h"

// Fails, and names the version that has it, if the document's format lacks the type that the field
// names. `what` is the kind of thing, such as "placement modifier".
bool sc_doc_require_type(const sc_doc *doc, const cJSON *field, const char *what);

// Does as sc_doc_choice does, and then as sc_doc_require_type.
int sc_doc_type(const sc_doc *doc, const cJSON *object, const char *key, const char *what,
                const char *const *short_names, int count);
