// A stack of data packs: the last one that has a file wins. For one thread at a time.
#pragma once

#include "sim/data/archive.h"
#include "sim/data/document.h"

// The packs, with index 0 at the bottom, and the documents that have been parsed from them.
typedef struct sc_packs sc_packs;

// Where a pack comes from.
typedef enum {
    SC_BUILT_IN_PACK, // simctl has it inside
    SC_VANILLA_PACK,  // the user gave it, and it is the game's own
    SC_EXTRA_PACK,    // the user gave it, and it is any other
    SC_SAVED_PACK,    // a save enables it
} sc_pack_role;

// Creates an empty stack for a version of the game.
sc_packs *sc_packs_create(const sc_game *game);

// Returns the version that the stack is for.
const sc_game *sc_packs_game(const sc_packs *packs);

// Frees the stack, which may be NULL, with its packs and its documents.
void sc_packs_free(sc_packs *packs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_packs, sc_packs_free)

// Puts a pack on top. The stack owns it from here on, even on failure.
bool sc_packs_add(sc_packs *packs, sc_archive *archive, sc_error *error);

// Puts a pack underneath the others, likewise. Its files are in the format of `schema`.
bool sc_packs_add_base(sc_packs *packs, sc_archive *archive, const sc_game *schema,
                       sc_error *error);

// Puts simctl's own data for its rules at the very bottom, likewise. That data goes with simctl's
// version, so a provenance does not list it as a pack.
bool sc_packs_add_rule_data(sc_packs *packs, sc_archive *archive, sc_error *error);

// Puts a save's next pack above vanilla's and below the extra ones, or else just under vanilla's,
// likewise. Nothing may have been read from the stack yet.
bool sc_packs_add_saved(sc_packs *packs, sc_archive *archive, bool is_under_vanilla,
                        sc_error *error);

// Returns where one pack comes from.
sc_pack_role sc_packs_role(const sc_packs *packs, size_t index);

// Returns the index of the lowest pack with that role, or the number of packs if there is none.
size_t sc_packs_find_role(const sc_packs *packs, sc_pack_role role);

// Returns the index of the lowest pack that a provenance lists.
size_t sc_packs_first_listed(const sc_packs *packs);

// Returns a table that lasts as long as the stack, in which sim/data/tags.c keeps the tags that it
// has read.
GHashTable *sc_packs_tag_cache(sc_packs *packs);

// Returns the number of packs.
size_t sc_packs_count(const sc_packs *packs);

// Returns the files of one pack.
const sc_archive *sc_packs_archive(const sc_packs *packs, size_t index);

// Returns a warning if that pack was made for another version, and otherwise NULL.
const char *sc_packs_warning(const sc_packs *packs, size_t index);

// Returns whether any pack has an entry. `kind` is a folder such as "worldgen/biome", and `id` may
// lack its namespace. "worldgen/configured_feature" and "worldgen/configured_carver" stand for
// whichever folder the pack's format has for them.
bool sc_packs_has(const sc_packs *packs, const char *kind, const char *id);

// Returns the ids of the JSON entries of one kind, sorted, in an array that the caller frees.
GPtrArray *sc_packs_list(const sc_packs *packs, const char *kind);

// Reads an entry from the topmost pack that has it, and fails if none does. `doc` lasts as long as
// the stack, and reports to `error`.
bool sc_packs_read(sc_packs *packs, const char *kind, const char *id, sc_doc *doc, sc_error *error);

// Reads an entry from pack `index` alone. If that pack lacks it, this returns false with no error.
bool sc_packs_read_from(sc_packs *packs, size_t index, const char *kind, const char *id,
                        sc_doc *doc, sc_error *error);

// Returns the bytes of a "function" or a "structure", which are not JSON, or NULL after an error.
// The caller frees them.
GString *sc_packs_read_bytes(const sc_packs *packs, const char *kind, const char *id,
                             sc_error *error);

// Resolves a field that holds either an id or an inline definition. It returns the definition, and
// sets `doc` to the document that it is in. An id that names nothing is reported at the field.
const cJSON *sc_packs_resolve(sc_packs *packs, const char *kind, const sc_doc *from,
                              const cJSON *field, sc_doc *doc);
