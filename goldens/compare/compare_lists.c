// Items of NBT have no identity that two worlds share, so they are compared as multisets. Both
// lists are sorted by their canonical NBT, and equal items cancel out. What is left over differs.
// To describe it, the first leftover is paired with a likely counterpart on the other side, and the
// two trees are followed down to the first tag at which they differ.
#include "goldens/compare/compare_lists.h"

#include "sim/base/java.h"

static char *tick_text(const sc_chunk *chunk, sc_tick_kind kind, size_t index) {
    if (index >= chunk->ticks[kind].count)
        return g_strdup("nothing");
    GString *text = g_string_new("");
    sc_append_tick_line(text, kind, &chunk->ticks[kind].items[index]);
    return g_strchomp(g_string_free(text, false));
}

void sc_compare_ticks(sc_comparison *comparison, sc_chunk_pair chunks) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        for (size_t i = 0;
             i < MAX(chunks.expected->ticks[kind].count, chunks.actual->ticks[kind].count); i++) {
            g_autofree char *expected = tick_text(chunks.expected, kind, i);
            g_autofree char *actual = tick_text(chunks.actual, kind, i);
            comparison->tallies[SC_LAYER_TICKS].compared++;
            if (strcmp(expected, actual) == 0 || !sc_count_difference(comparison, SC_LAYER_TICKS))
                continue;
            const sc_chunk *holder =
                i < chunks.expected->ticks[kind].count ? chunks.expected : chunks.actual;
            sc_difference where =
                sc_difference_at(chunks.dimension, holder->ticks[kind].items[i].pos);
            where.expected = expected;
            where.actual = actual;
            sc_describe_first(comparison, SC_LAYER_TICKS, where);
        }
    }
}

// Returns the value of a float or a double tag, whose bits are kept in `integer`. It is 0 for any
// other type.
static double real_value(const sc_nbt *tag) {
    union {
        int64_t bits;
        double wide;
    } wide = {tag->integer};
    union {
        int32_t bits;
        float narrow;
    } narrow = {(int32_t)tag->integer};
    if (tag->type == SC_NBT_FLOAT)
        return narrow.narrow;
    return tag->type == SC_NBT_DOUBLE ? wide.wide : 0;
}

// Describes a tag, which may be NULL, for a report. Numbers are written as in SNBT, with enough
// digits to tell any two apart.
static char *tag_text(const sc_nbt *tag) {
    static const char *const suffixes[] = {"", "b", "s", "", "L"};
    if (!tag)
        return g_strdup("nothing");
    if (tag->type <= SC_NBT_LONG)
        return g_strdup_printf("%" G_GINT64_FORMAT "%s", tag->integer, suffixes[tag->type]);
    if (tag->type == SC_NBT_FLOAT)
        return g_strdup_printf("%.9gf", real_value(tag));
    if (tag->type == SC_NBT_DOUBLE)
        return g_strdup_printf("%.17gd", real_value(tag));
    if (tag->type == SC_NBT_STRING)
        return g_strdup_printf("\"%s\"", tag->text);
    if (tag->type == SC_NBT_COMPOUND)
        return g_strdup(sc_nbt_text(tag, "id", "a compound"));
    return g_strdup_printf("%s of %u", tag->type == SC_NBT_LIST ? "a list" : "an array",
                           tag->count);
}

// The two sides of a tag. A side that lacks the tag is NULL.
typedef struct {
    const sc_nbt *expected, *actual;
} tag_pair;

// Returns whether two tags have the same canonical NBT, in which the key `omit` is left out.
static bool same_tags(tag_pair tags, const char *omit) {
    if (!tags.expected || !tags.actual || tags.expected->type != tags.actual->type)
        return false;
    g_autoptr(GString) expected = g_string_new("");
    g_autoptr(GString) actual = g_string_new("");
    sc_nbt_put_tree(expected, NULL, tags.expected, omit);
    sc_nbt_put_tree(actual, NULL, tags.actual, omit);
    return g_string_equal(expected, actual);
}

static const sc_nbt *child_named(const sc_nbt *compound, const char *name) {
    SC_NBT_EACH (child, compound) {
        if (strcmp(child->name, name) == 0)
            return child;
    }
    return NULL;
}

// Moves `tags` down to their first pair of children that differ, and appends that step to `path`.
// Returns false if the difference is in the tags themselves. The keys of both compounds are tried,
// since either may have one that the other lacks.
static bool descend(tag_pair *tags, const char *omit, GString *path) {
    if (!tags->expected || !tags->actual || tags->expected->type != tags->actual->type)
        return false;
    tag_pair children = {sc_nbt_children(tags->expected), sc_nbt_children(tags->actual)};
    for (int i = 0; tags->expected->type == SC_NBT_LIST && (children.expected || children.actual);
         i++) {
        if (!same_tags(children, omit)) {
            g_string_append_printf(path, "[%d]", i);
            *tags = children;
            return true;
        }
        children = (tag_pair){children.expected->next, children.actual->next};
    }
    for (int side = 0; tags->expected->type == SC_NBT_COMPOUND && side < 2; side++) {
        SC_NBT_EACH (child, side ? tags->actual : tags->expected) {
            children = (tag_pair){child_named(tags->expected, child->name),
                                  child_named(tags->actual, child->name)};
            if (strcmp(child->name, omit) == 0 || same_tags(children, omit))
                continue;
            g_string_append_printf(path, ".%s", child->name);
            *tags = children;
            return true;
        }
    }
    return false;
}

bool sc_item_position(const sc_nbt *item, sc_pos *pos) {
    const sc_nbt *x = sc_nbt_children(sc_nbt_get(item, "Pos", SC_NBT_LIST));
    if (x && x->next && x->next->next)
        *pos = (sc_pos){sc_floor(real_value(x)), sc_floor(real_value(x->next)),
                        sc_floor(real_value(x->next->next))};
    else if (sc_nbt_get(item, "x", SC_NBT_INT))
        *pos =
            (sc_pos){(int32_t)sc_nbt_integer(item, "x", 0), (int32_t)sc_nbt_integer(item, "y", 0),
                     (int32_t)sc_nbt_integer(item, "z", 0)};
    else
        return false;
    return true;
}

// Returns whether two items that differ are likely to be versions of one thing: block entities at
// the same position, or other items with the same id.
static bool are_counterparts(sc_layer layer, const sc_nbt *a, const sc_nbt *b) {
    sc_pos here = {0}, there = {0};
    if (layer != SC_LAYER_BLOCK_ENTITIES)
        return strcmp(sc_nbt_text(a, "id", ""), sc_nbt_text(b, "id", "")) == 0;
    return sc_item_position(a, &here) && sc_item_position(b, &there) &&
           memcmp(&here, &there, sizeof here) == 0;
}

void sc_describe_tags(sc_difference *where, const sc_nbt *expected, const sc_nbt *actual,
                      const char *omit, sc_arena *arena) {
    tag_pair tags = {expected, actual};
    g_autoptr(GString) path = g_string_new(where->subject);
    while (descend(&tags, omit, path))
        continue;
    g_autofree char *expected_text = tag_text(tags.expected);
    g_autofree char *actual_text = tag_text(tags.actual);
    where->subject = sc_arena_text(arena, path->str);
    where->expected = sc_arena_text(arena, expected_text);
    where->actual = sc_arena_text(arena, actual_text);
}

static void describe_items(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer,
                           tag_pair tags) {
    const sc_nbt *item = tags.expected ? tags.expected : tags.actual;
    sc_pos pos;
    sc_difference where = sc_item_position(item, &pos)
                              ? sc_difference_at(chunks.dimension, pos)
                              : (sc_difference){.has_chunk = true, .dimension = chunks.dimension};
    g_autoptr(GString) path = g_string_new(sc_layer_names[layer]);
    if (tags.expected && tags.actual)
        g_string_append_printf(path, " %s", sc_nbt_text(item, "id", ""));
    where.chunk = chunks.expected->pos;
    where.subject = path->str;
    sc_arena texts = {0};
    sc_describe_tags(&where, tags.expected, tags.actual, sc_layer_omitted_key(layer), &texts);
    sc_describe_first(comparison, layer, where);
    sc_arena_free(&texts);
}

typedef SC_LIST(const sc_nbt *) tag_list;

// Walks both sorted lists in step. Returns how many items they share, and collects the others.
static int64_t match_equal_items(const sc_layer_items *expected, const sc_layer_items *actual,
                                 tag_list *only_expected, tag_list *only_actual) {
    int64_t equal = 0;
    for (size_t e = 0, a = 0; e < expected->count || a < actual->count;) {
        int order = SC_MERGE_ORDER(*expected, e, *actual, a, sc_layer_item_compare);
        if (order < 0) {
            SC_PUSH(*only_expected, expected->items[e].tag);
            e++;
        } else if (order > 0) {
            SC_PUSH(*only_actual, actual->items[a].tag);
            a++;
        } else {
            equal++;
            e++;
            a++;
        }
    }
    return equal;
}

// Returns the first unmatched item, together with its counterpart if it has one.
static tag_pair first_unmatched(sc_layer layer, const tag_list *only_expected,
                                const tag_list *only_actual) {
    if (only_expected->count == 0)
        return (tag_pair){NULL, only_actual->items[0]};
    const sc_nbt *first = only_expected->items[0];
    for (size_t i = 0; i < only_actual->count; i++)
        if (are_counterparts(layer, first, only_actual->items[i]))
            return (tag_pair){first, only_actual->items[i]};
    return (tag_pair){first, NULL};
}

void sc_compare_items(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer) {
    sc_layer_items expected = sc_layer_items_of(chunks.expected, layer),
                   actual = sc_layer_items_of(chunks.actual, layer);
    SC_AUTO tag_list only_expected = {0};
    SC_AUTO tag_list only_actual = {0};
    sc_tally *tally = &comparison->tallies[layer];
    tally->compared += match_equal_items(&expected, &actual, &only_expected, &only_actual);
    // An item that changed is unmatched on both sides, but counts as one difference.
    int64_t differ = (int64_t)MAX(only_expected.count, only_actual.count);
    if ((only_expected.count || only_actual.count) && tally->differ == 0)
        describe_items(comparison, chunks, layer,
                       first_unmatched(layer, &only_expected, &only_actual));
    tally->compared += differ;
    tally->differ += differ;
    sc_layer_items_free(&expected);
    sc_layer_items_free(&actual);
}
