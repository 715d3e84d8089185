// The tables that say how old data is upgraded.
//
// A table belongs to one kind of tag. Its *steps* change a tag of that kind, and its *nests* say
// where such a tag holds tags of other kinds. Steps run in order of version, and those of one
// version in the order of tables.h and of their rows. A step of version V finds all that its tag
// holds already in the form of V, and must leave whatever it makes in that form.
//
// `ids` limits a row to some ids, as they were at that version: short names between spaces, where
// one may start or end with `*`, as in "chest *shulker_box". NULL stands for any id, or none.
//
// A `path` is keys between dots, in which `*` stands for each child of a list or a compound, as in
// "Offers.Recipes.*.buy". The empty path is the tag itself. A row does nothing where its path leads
// nowhere.
#pragma once

#include "sim/data/upgrades/edits.h"

// The version of a step that runs last on all old data, for what the game does as it loads and
// saves.
enum { SC_AFTER_ALL_STEPS = INT32_MAX };

// One change. The macros below make them.
typedef struct sc_upgrade_step {
    int32_t version; // the DataVersion that brought the change
    const char *ids, *path;
    sc_nbt_type type; // that which the tag at the path must have, or SC_NBT_END for any
    sc_tag_edit *edit;
    // A declarative row has this instead of `edit`, with its arguments.
    void (*apply)(sc_upgrade *upgrade, sc_nbt *tag, const struct sc_upgrade_step *step);
    const char *first, *second;
    sc_nbt_type new_type;
} sc_upgrade_step;

// Calls a function with the tag. It is a compound, unless its kind is a name or a text.
#define SC_STEP(version_, ids_, function)                                                          \
    { .version = (version_), .ids = (ids_), .path = "", .edit = (function) }

// Calls a function with each tag of that type at the path.
#define SC_STEP_AT(version_, ids_, path_, type_, function)                                         \
    { .version = (version_), .ids = (ids_), .path = (path_), .type = (type_), .edit = (function) }

// What the declarative rows have in common.
#define SC_DECLARED_STEP(version_, ids_, path_, type_, ...)                                        \
    { .version = (version_), .ids = (ids_), .path = (path_), .type = (type_), .apply = __VA_ARGS__ }

// Gives the tag another id. A row for the names of blocks or items also serves states or stacks.
#define SC_RENAME_ID(version, old_id, new_id)                                                      \
    SC_DECLARED_STEP(version, old_id, NULL, SC_NBT_STRING, sc_apply_new_id, .first = (new_id))

// Replaces a part of the tag's id, for a family of names.
#define SC_RENAME_IDS(version, ids, old_part, new_part)                                            \
    SC_DECLARED_STEP(version, ids, NULL, SC_NBT_STRING, sc_apply_new_id_part, .first = (old_part), \
                     .second = (new_part))

// These three act on a key of each compound at the path. A default is written as SNBT. Several keys
// to remove may be given between spaces.
#define SC_RENAME_KEY(version, ids, path, old_key, new_key)                                        \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_COMPOUND, sc_apply_rename_key, .first = (old_key), \
                     .second = (new_key))
#define SC_REMOVE_KEY(version, ids, path, key)                                                     \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_COMPOUND, sc_apply_remove_key, .first = (key))
#define SC_ADD_DEFAULT(version, ids, path, key, snbt)                                              \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_COMPOUND, sc_apply_default, .first = (key),        \
                     .second = (snbt))

// Takes out of each compound at the path the keys that have the same value in an SNBT compound.
#define SC_OMIT_DEFAULTS(version, ids, path, snbt)                                                 \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_COMPOUND, sc_apply_omit_defaults, .first = (snbt))

// Moves a tag between two paths without `*`, and makes the compounds on the way.
#define SC_MOVE_KEY(version, ids, old_path, new_path)                                              \
    SC_DECLARED_STEP(version, ids, "", SC_NBT_COMPOUND, sc_apply_move, .first = (old_path),        \
                     .second = (new_path))

// Gives each number at the path another type.
#define SC_RETYPE(version, ids, path, type)                                                        \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_END, sc_apply_retype, .new_type = (type))

// Replaces each string at the path that is `old_text`, with or without `minecraft:`, by exactly
// `new_text`.
#define SC_RENAME_VALUE(version, ids, path, old_text, new_text)                                    \
    SC_DECLARED_STEP(version, ids, path, SC_NBT_STRING, sc_apply_rename_value,                     \
                     .first = (old_text), .second = (new_text))

// What the declarative rows do.
void sc_apply_new_id(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_new_id_part(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_omit_defaults(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_rename_key(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_remove_key(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_default(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_move(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_retype(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);
void sc_apply_rename_value(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step);

// The versions after `from`, up to and including `to`.
typedef struct {
    int32_t from, to;
} sc_version_span;

// A place where one kind holds another. No two may lead to the same tag at the same version.
typedef struct {
    sc_data_kind kind; // of what is held
    const char *ids, *path;
    // The versions of the steps that made the place and that did away with it, or 0.
    int32_t since, until;
    // For a place that a path cannot describe. If it is set, it is called with each tag at the
    // path, and calls sc_upgrade_across itself.
    void (*enter)(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span);
} sc_upgrade_nest;

// A place in all versions, and one between two.
#define SC_NEST(kind_, ids_, path_)                                                                \
    { .kind = (kind_), .ids = (ids_), .path = (path_) }
#define SC_NEST_BETWEEN(kind_, ids_, path_, since_, until_)                                        \
    { .kind = (kind_), .ids = (ids_), .path = (path_), .since = (since_), .until = (until_) }

// Some rows for one kind, which may have several tables. Rows need not be in order of version.
typedef struct {
    sc_data_kind kind;
    const sc_upgrade_step *steps;
    size_t step_count;
    const sc_upgrade_nest *nests;
    size_t nest_count;
} sc_upgrade_table;

// These fill a table from arrays: `{.kind = SC_DATA_ENTITY, SC_STEPS(steps), SC_NESTS(nests)}`.
#define SC_STEPS(array) .steps = (array), .step_count = G_N_ELEMENTS(array)
#define SC_NESTS(array) .nests = (array), .nest_count = G_N_ELEMENTS(array)

// Runs the steps of some versions on a tag, which may be NULL, and on all that it holds.
void sc_upgrade_across(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag, sc_version_span span);

// Runs rows that are in no table on a tag with that id, in their order and whatever their versions.
// It serves a step that has many parts.
void sc_run_upgrade_rows(sc_upgrade *upgrade, sc_nbt *tag, const char *id,
                         const sc_upgrade_step *rows, size_t count);

// Returns whether an id, which may be NULL or start with `minecraft:`, is among a row's `ids`.
bool sc_id_is_among(const char *id, const char *ids);
