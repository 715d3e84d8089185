// The game changes some pieces as it places them, and saves them changed. simctl's are as laid out.
#include "goldens/captures/structure_starts.h"
#include "sim/data/identifier.h"

typedef struct {
    bool has_types, settles;
    const char *piece; // its id
    GString *path;
    const sc_nbt *expected, *actual; // where they differ
} walk;

static bool settles(const char *piece) {
    static const char *const pieces[] = {"btp", "iglu", "orp", "shipwreck", "tedp", "tejp", "tesh"};
    return sc_find_name(piece, pieces, G_N_ELEMENTS(pieces)) >= 0;
}

// A flag is excused only if it has the value that placing gives it.
static bool changed_by_placing(const walk *at, const sc_nbt *expected) {
    static const char *const heights[] = {"TPY", "HPos"}, *const raised[] = {"height_adjusted",
                                                                             "hps",
                                                                             "Mob",
                                                                             "Chest",
                                                                             "Witch",
                                                                             "Cat",
                                                                             "placedMainChest",
                                                                             "placedHiddenChest",
                                                                             "placedTrap1",
                                                                             "placedTrap2",
                                                                             "hasPlacedChest0",
                                                                             "hasPlacedChest1",
                                                                             "hasPlacedChest2",
                                                                             "hasPlacedChest3"};
    if (at->settles && sc_find_name(expected->name, heights, G_N_ELEMENTS(heights)) >= 0)
        return true;
    // A fortress corridor's flag says that it still lacks its chest.
    bool is_lowered =
        strcmp(expected->name, "Chest") == 0 && g_str_has_prefix(sc_short_name(at->piece), "ne");
    return sc_nbt_is_number(expected) && (sc_nbt_number(expected) == 0) == is_lowered &&
           sc_find_name(expected->name, raised, G_N_ELEMENTS(raised)) >= 0;
}

static bool same_box(const walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    double a[6], b[6];
    if (!sc_nbt_numbers(expected, a, 6) || !sc_nbt_numbers(actual, b, 6))
        return false;
    bool same = true;
    for (int i = 0; i < 6; i++)
        same &= at->settles && i % 3 == 1 ? a[i] - a[1] == b[i] - b[1] : a[i] == b[i];
    return same;
}

static bool same(walk *at, const sc_nbt *expected, const sc_nbt *actual);

static bool same_within(walk *at, const sc_nbt *expected, const sc_nbt *actual, const char *key,
                        int index) {
    size_t length = at->path->len;
    if (key)
        g_string_append_printf(at->path, ".%s", key);
    else
        g_string_append_printf(at->path, "[%d]", index);
    if (!same(at, expected, actual))
        return false;
    g_string_truncate(at->path, length);
    return true;
}

static bool same_compound(walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    SC_NBT_EACH (field, expected) {
        const sc_nbt *other = sc_nbt_child(actual, field->name);
        if (!(other && changed_by_placing(at, field)) &&
            !same_within(at, field, other, field->name, 0))
            return false;
    }
    SC_NBT_EACH (field, actual)
        if (!sc_nbt_child(expected, field->name))
            return same_within(at, NULL, field, field->name, 0);
    return true;
}

static bool same_list(walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    const sc_nbt *a = expected->first, *b = actual->first;
    for (int i = 0; a || b; i++, a = a->next, b = b->next)
        if (!same_within(at, a, b, NULL, i))
            return false;
    return true;
}

static bool same(walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    at->expected = expected;
    at->actual = actual;
    if (!expected || !actual || (at->has_types && expected->type != actual->type))
        return false;
    if (actual->type == SC_NBT_INT_ARRAY)
        return same_box(at, expected, actual);
    if (sc_nbt_is_number(expected))
        return sc_nbt_is_number(actual) && sc_nbt_number(expected) == sc_nbt_number(actual);
    if (expected->type != actual->type)
        return false;
    return expected->type == SC_NBT_STRING ? strcmp(expected->text, actual->text) == 0
           : expected->type == SC_NBT_COMPOUND
               ? same_compound(at, expected, actual)
               : expected->type == SC_NBT_LIST && same_list(at, expected, actual);
}

static void append_tag(GString *out, const sc_nbt *tag) {
    if (!tag || tag->type == SC_NBT_COMPOUND) {
        g_string_append(out, tag ? sc_nbt_text(tag, "id", "a compound") : "nothing");
    } else if (tag->type == SC_NBT_STRING) {
        g_string_append(out, tag->text);
    } else if (sc_nbt_is_number(tag)) {
        g_string_append_printf(out, "%.10g", sc_nbt_number(tag));
    } else {
        const sc_nbt *child = sc_nbt_children(tag);
        for (uint32_t i = 0; i < MIN(tag->count, 8); i++, child = child ? child->next : NULL) {
            int64_t value = child ? 0 : sc_nbt_element(tag, i);
            g_string_append(out, i ? " " : "");
            if (child)
                append_tag(out, child);
            else if (tag->type == SC_NBT_LONG_ARRAY)
                g_string_append_printf(out, "(%d, %d)", (int32_t)value, (int32_t)(value >> 32));
            else
                g_string_append_printf(out, "%d", (int32_t)value);
        }
    }
}

static const char *text_of(sc_arena *arena, const sc_nbt *tag) {
    g_autoptr(GString) text = g_string_new("");
    append_tag(text, tag);
    return sc_arena_text(arena, text->str);
}

static void note(sc_start_findings *found, sc_difference where, const walk *at) {
    if (found->differences.count == SC_MOST_DIFFERENCES)
        return;
    where.subject = sc_arena_text(&found->arena, at->path->str);
    where.expected = text_of(&found->arena, at->expected);
    where.actual = text_of(&found->arena, at->actual);
    SC_PUSH(found->differences, where);
}

// How many pieces agree before the first that does not, or -1 if all do.
static int64_t count_equal_pieces(walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    const sc_nbt *a = sc_nbt_children(sc_nbt_get(expected, "Children", SC_NBT_LIST)),
                 *b = sc_nbt_children(sc_nbt_get(actual, "Children", SC_NBT_LIST));
    g_string_printf(at->path, "%s Children", sc_nbt_text(expected, "id", ""));
    for (int index = 0; a || b; index++, a = a->next, b = b->next) {
        at->piece = sc_nbt_text(a, "id", "");
        at->settles = settles(at->piece);
        if (!same_within(at, a, b, NULL, index))
            return index;
    }
    return -1;
}

void sc_compare_start_presence(sc_start_findings *found, sc_difference where, const char *id,
                               bool expected, bool actual) {
    found->starts.compared++;
    if (expected == actual)
        return;
    found->starts.differ++;
    where.subject = sc_arena_text(&found->arena, id);
    where.expected = expected ? "a start" : "none";
    where.actual = actual ? "a start" : "none";
    if (found->differences.count < SC_MOST_DIFFERENCES)
        SC_PUSH(found->differences, where);
}

void sc_compare_starts(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                       const sc_start *actual, bool has_types) {
    sc_compare_start_presence(found, where,
                              actual ? actual->structure->id : sc_nbt_text(expected, "id", ""),
                              expected, actual);
    const sc_nbt *pieces = sc_nbt_get(expected, "Children", SC_NBT_LIST);
    int64_t count = pieces ? pieces->count : 0, equal = 0;
    if (expected && actual) {
        // The game may or may not have read the start back before it last saved it.
        g_autoptr(GString) fresh_path = g_string_new("");
        g_autoptr(GString) reloaded_path = g_string_new("");
        walk fresh = {has_types, .path = fresh_path}, reloaded = {has_types, .path = reloaded_path};
        sc_arena scratch = {0};
        int64_t as_fresh =
                    count_equal_pieces(&fresh, expected, sc_start_to_nbt(&scratch, actual, false)),
                as_reloaded = as_fresh < 0
                                  ? -1
                                  : count_equal_pieces(&reloaded, expected,
                                                       sc_start_to_nbt(&scratch, actual, true));
        equal = as_reloaded < 0 ? count : MAX(as_fresh, as_reloaded);
        found->starts.differ += as_reloaded >= 0;
        if (as_reloaded >= 0)
            note(found, where, as_fresh >= as_reloaded ? &fresh : &reloaded);
        sc_arena_free(&scratch);
    }
    found->pieces.compared += count;
    found->pieces.differ += count - equal;
}

const sc_start *sc_find_start(const sc_starts *starts, const char *id) {
    for (size_t i = 0; i < starts->count; i++)
        if (strcmp(sc_short_name(starts->items[i]->structure->id), sc_short_name(id)) == 0)
            return starts->items[i];
    return NULL;
}

static sc_nbt *keys_of(sc_arena *arena, const sc_start *const *starts, size_t count) {
    int64_t *keys = SC_ARENA_NEW(arena, int64_t, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = sc_chunk_key(starts[i]->chunk);
    return count ? sc_nbt_new_array(arena, SC_NBT_LONG_ARRAY, keys, count) : NULL;
}

void sc_compare_references(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                           const sc_start *const *actual, size_t count) {
    // Each time that the game reads the chunk back, they come out in another order of a short
    // cycle.
    enum { MOST_RELOADS = 12 };
    sc_arena scratch = {0};
    const sc_start **starts = sc_arena_copy(&scratch, actual, count * sizeof *actual);
    bool matches = false;
    for (int i = 0; i <= MOST_RELOADS && expected && count && !matches; i++) {
        matches = sc_nbt_equal(expected, keys_of(&scratch, starts, count));
        sc_reload_references(starts, count);
    }
    found->references.compared++;
    found->references.differ += !matches;
    if (!matches) {
        g_autoptr(GString) path = g_string_new("references to ");
        g_string_append(path, expected ? expected->name : actual[0]->structure->id);
        note(found, where,
             &(walk){
                 .path = path, .expected = expected, .actual = keys_of(&scratch, actual, count)});
    }
    sc_arena_free(&scratch);
}

void sc_judge_starts(const sc_capture *capture, sc_case *judged, sc_start_findings *found,
                     size_t count) {
    sc_tally totals[] = {{.unit = "starts"},
                         {.unit = "pieces"},
                         {.unit = "lists of references"},
                         {.unit = "chunks searched"}};
    for (size_t i = 0; i < count; i++) {
        const sc_tally parts[] = {found[i].starts, found[i].pieces, found[i].references,
                                  found[i].chunks};
        for (size_t j = 0; j < G_N_ELEMENTS(totals); j++) {
            totals[j].compared += parts[j].compared;
            totals[j].differ += parts[j].differ;
        }
        for (size_t j = 0; j < found[i].differences.count; j++)
            sc_case_add_difference(judged, found[i].differences.items[j]);
        g_free(found[i].differences.items);
        sc_arena_free(&found[i].arena);
    }
    for (size_t j = 0; j < G_N_ELEMENTS(totals); j++)
        if (j == 0 || totals[j].compared > 0)
            SC_PUSH(judged->tallies, totals[j]);
    sc_capture_settle(capture, judged);
}
