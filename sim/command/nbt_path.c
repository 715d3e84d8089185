// Paths such as Items[0].count, Items[{Slot:1b}] and Item{id:"minecraft:stick"}.
#include "sim/command/data.h"
#include "sim/data/snbt.h"

typedef struct {
    sc_call *call;
    sc_path_end *first, **link;
} gathering;

static void add(gathering *ends, sc_nbt *parent, const sc_nbt *tag) {
    *ends->link = SC_ARENA_NEW(ends->call->arena, sc_path_end, 1);
    **ends->link = (sc_path_end){parent, (sc_nbt *)tag, NULL};
    ends->link = &(*ends->link)->next;
}

static void step_into_lists(sc_call *path, const sc_path_end *from, gathering *ends) {
    const sc_nbt *filter = *++path->rest == '{' ? sc_read_nbt(path, true) : NULL;
    const sc_nbt *index = !filter && *path->rest != ']' ? sc_read_nbt(path, false) : NULL;
    if (*path->rest != ']' || (index && index->type != SC_NBT_INT))
        sc_fail(path->error, "expected [], [index] or [{filter}] in a path");
    path->rest += *path->rest == ']';
    for (; from && !sc_failed(path->error); from = from->next) {
        if (sc_nbt_is_array(from->tag->type))
            sc_fail_unsupported(path->error, "a path into an array is not supported");
        int64_t place = 0;
        SC_NBT_EACH (element, from->tag->type == SC_NBT_LIST ? from->tag : NULL) {
            if (filter ? sc_nbt_contains(element, filter)
                       : !index || index->integer == place ||
                             index->integer == place - from->tag->count)
                add(ends, from->tag, element);
            place++;
        }
    }
}

static void step_into_compounds(sc_call *path, const sc_path_end *from, gathering *ends,
                                sc_nbt_type last) {
    size_t length = strcspn(path->rest, ".[{\"'");
    const char *name = length ? memcpy(sc_arena_alloc(path->arena, length + 1), path->rest, length)
                              : sc_snbt_read_text(path->arena, &path->rest, path->error);
    path->rest += length;
    if (name && sc_modified_utf8_length(name) > SC_MAX_NBT_TEXT_BYTES)
        sc_fail(path->error, "a name is longer than 65,535 bytes");
    for (; from && !sc_failed(path->error); from = from->next) {
        if (from->tag->type != SC_NBT_COMPOUND)
            continue;
        const sc_nbt *child = sc_nbt_child(from->tag, name);
        if (!child && last)
            child = sc_nbt_set(from->tag, name,
                               sc_nbt_new(path->arena, !*path->rest         ? last
                                                       : *path->rest == '[' ? SC_NBT_LIST
                                                                            : SC_NBT_COMPOUND));
        if (child)
            add(ends, from->tag, child);
    }
}

sc_path_end *sc_follow_path(sc_call *call, const char *text, sc_nbt *root, sc_nbt_type last) {
    enum { MOST_STEPS = 64 };
    sc_call path = *call;
    sc_path_end *from =
        root ? sc_arena_copy(call->arena, &(sc_path_end){.tag = root}, sizeof *from) : NULL;
    path.rest = text;
    for (int steps = 0; *path.rest && !sc_failed(call->error); steps++) {
        gathering ends = {call, NULL, &ends.first};
        if (steps == MOST_STEPS)
            sc_fail(call->error, "a path has more than %d steps", MOST_STEPS);
        if (*path.rest == '[') {
            step_into_lists(&path, from, &ends);
        } else if (*path.rest == '{') {
            for (const sc_nbt *filter = sc_read_nbt(&path, true); from; from = from->next)
                if (sc_nbt_contains(from->tag, filter))
                    add(&ends, from->parent, from->tag);
        } else {
            path.rest += *path.rest == '.' && steps > 0;
            step_into_compounds(&path, from, &ends, last);
        }
        from = ends.first;
    }
    return sc_failed(call->error) ? NULL : from;
}

bool sc_set_ends(sc_call *call, const sc_path_end *ends, const sc_nbt *value) {
    for (const sc_path_end *end = ends; end; end = end->next)
        if (!end->parent || (end->parent->type == SC_NBT_LIST && end->parent->count > 1 &&
                             end->tag->type != value->type))
            return sc_fail_unsupported(
                call->error, "replacing the root, or mixing the types of a list, is not supported");
    value = sc_nbt_copy(call->arena, value);
    for (; ends; ends = ends->next) {
        sc_nbt *copy = sc_nbt_copy(call->arena, value);
        copy->name = ends->tag->name;
        copy->next = ends->tag->next;
        *ends->tag = *copy;
    }
    return true;
}
