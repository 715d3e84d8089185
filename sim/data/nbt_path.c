// NBT paths, such as Items[0].count, Items[{Slot:1b}] and Item{id:"minecraft:stick"}.
//
// A path is followed as it is parsed. The matches start as the root alone, and each node of the
// path turns them into a new list: a key selects children, brackets select list elements, and
// braces keep the matches that contain a compound.
//
// Unverified: no capture of the real game checks NBT paths. The evidence is simctl's own tests, and
// whatever use the command blocks of other projects' test machines make of them.
#include "sim/data/nbt_path.h"

#include "sim/data/snbt.h"

// A path that is being read.
typedef struct {
    const char *rest; // the text that has not been read yet
    sc_arena *arena;
    sc_error *error;
} path_reader;

// Reads a filter or an index. After an error it returns an empty compound.
static const sc_nbt *read_tag(path_reader *path) {
    const sc_nbt *tag = sc_snbt_read(path->arena, &path->rest, path->error);
    return tag ? tag : sc_nbt_new(path->arena, SC_NBT_COMPOUND);
}

// The matches of one node, as they are collected. `link` is where the next one is attached.
typedef struct {
    sc_arena *arena;
    sc_nbt_path_match *first, **link;
} match_list;

static void add_match(match_list *matches, sc_nbt *parent, sc_nbt *tag) {
    *matches->link = SC_ARENA_NEW(matches->arena, sc_nbt_path_match, 1);
    **matches->link = (sc_nbt_path_match){parent, tag, NULL};
    matches->link = &(*matches->link)->next;
}

// Follows [] (every element), [{filter}] or [index]. A negative index counts from the end.
static void step_into_lists(path_reader *path, const sc_nbt_path_match *from, match_list *matches) {
    path->rest++;
    const sc_nbt *filter = *path->rest == '{' ? read_tag(path) : NULL;
    const sc_nbt *index = !filter && *path->rest != ']' ? read_tag(path) : NULL;
    if (*path->rest != ']' || (index && index->type != SC_NBT_INT))
        sc_fail(path->error, "expected [], [index] or [{filter}] in a path");
    if (*path->rest == ']')
        path->rest++;
    for (; from && !sc_failed(path->error); from = from->next) {
        if (sc_nbt_is_array(from->tag->type))
            sc_fail_unsupported(path->error, "a path into an array is not supported");
        if (from->tag->type != SC_NBT_LIST)
            continue;
        int64_t position = 0;
        for (sc_nbt *element = from->tag->first; element; element = element->next) {
            bool is_at_index = !index || index->integer == position ||
                               index->integer == position - from->tag->count;
            if (filter ? sc_nbt_contains(element, filter) : is_at_index)
                add_match(matches, from->tag, element);
            position++;
        }
    }
}

// A key that is created gets the type that the rest of the path needs.
static sc_nbt_type type_to_create(const char *rest, sc_nbt_type create_as) {
    if (!*rest)
        return create_as;
    return *rest == '[' ? SC_NBT_LIST : SC_NBT_COMPOUND;
}

// Follows a key, which may be in quotes.
static void step_into_compounds(path_reader *path, const sc_nbt_path_match *from,
                                match_list *matches, sc_nbt_type create_as) {
    size_t length = strcspn(path->rest, ".[{\"'");
    const char *name = length ? memcpy(sc_arena_alloc(path->arena, length + 1), path->rest, length)
                              : sc_snbt_read_text(path->arena, &path->rest, path->error);
    path->rest += length;
    if (name && sc_modified_utf8_length(name) > SC_MAX_NBT_TEXT_BYTES)
        sc_fail(path->error, "a name is longer than 65,535 bytes");
    for (; from && !sc_failed(path->error); from = from->next) {
        if (from->tag->type != SC_NBT_COMPOUND)
            continue;
        sc_nbt *child = sc_nbt_child_to_edit(from->tag, name);
        if (!child && create_as != SC_NBT_END)
            child = sc_nbt_set(from->tag, name,
                               sc_nbt_new(path->arena, type_to_create(path->rest, create_as)));
        if (child)
            add_match(matches, from->tag, child);
    }
}

sc_nbt_path_match *sc_follow_nbt_path(sc_arena *arena, const char *text, sc_nbt *root,
                                      sc_nbt_type create_as, sc_error *error) {
    enum { MAX_NODES = 64 };
    path_reader path = {text, arena, error};
    sc_nbt_path_match *from =
        root ? sc_arena_copy(arena, &(sc_nbt_path_match){.tag = root}, sizeof *from) : NULL;
    for (int nodes = 0; *path.rest && !sc_failed(error); nodes++) {
        match_list matches = {arena, NULL, &matches.first};
        if (nodes == MAX_NODES)
            sc_fail(error, "a path has more than %d steps", MAX_NODES);
        if (*path.rest == '[') {
            step_into_lists(&path, from, &matches);
        } else if (*path.rest == '{') {
            for (const sc_nbt *filter = read_tag(&path); from; from = from->next)
                if (sc_nbt_contains(from->tag, filter))
                    add_match(&matches, from->parent, from->tag);
        } else {
            if (*path.rest == '.' && nodes > 0)
                path.rest++;
            step_into_compounds(&path, from, &matches, create_as);
        }
        from = matches.first;
    }
    return sc_failed(error) ? NULL : from;
}

bool sc_set_nbt_path_matches(sc_arena *arena, const sc_nbt_path_match *matches, const sc_nbt *value,
                             sc_error *error) {
    for (const sc_nbt_path_match *match = matches; match; match = match->next)
        if (!match->parent || (match->parent->type == SC_NBT_LIST && match->parent->count > 1 &&
                               match->tag->type != value->type))
            return sc_fail_unsupported(
                error, "replacing the root, or mixing the types of a list, is not supported");
    // The value may be inside one of the tags that are about to be overwritten.
    value = sc_nbt_copy(arena, value);
    for (; matches; matches = matches->next) {
        sc_nbt *copy = sc_nbt_copy(arena, value);
        copy->name = matches->tag->name;
        copy->next = matches->tag->next;
        *matches->tag = *copy;
    }
    return true;
}
