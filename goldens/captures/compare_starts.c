// Compares simctl's structure starts with those that the game saved, as NBT.
//
// simctl's starts are as they were laid out, but the game changes some things before it saves them.
// These changes are excused, and no others:
//
// - A piece that moves to the ground as it is placed has another height. That takes terrain,
//   so a save's heights are compared apart, in saves/layers/settled_pieces.c.
// - Placing a piece sets flags, such as the one that says that its chest has been placed.
// - A jigsaw piece that was loaded back from disk has lost the height that the expansion hack
//   added.
// - Loading a chunk back from disk reorders its references.
#include "goldens/captures/structure_starts.h"
#include "sim/data/identifier.h"

// The state of a comparison of two trees of NBT, which stops at the first difference.
typedef struct {
    bool has_types;
    bool moves_to_ground;            // the current piece moves to the ground as it is placed
    const char *piece;               // the id of the current piece
    GString *path;                   // to the current tags, for the report
    const sc_nbt *expected, *actual; // the current tags; after a failure, those that differ
} walk;

// Whether placing the piece explains the saved field. A flag is excused only if it has the value
// that placing gives it.
static bool changed_by_placing(const walk *at, const sc_nbt *expected) {
    static const char *const heights[] = {"TPY", "HPos"};
    static const char *const flags[] = {"height_adjusted",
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
    if (at->moves_to_ground && sc_find_name(expected->name, heights, G_N_ELEMENTS(heights)) >= 0)
        return true;
    if (!sc_nbt_is_number(expected) || sc_find_name(expected->name, flags, G_N_ELEMENTS(flags)) < 0)
        return false;
    // Placing sets each flag but one. In a corridor of a Nether fortress, whose ids start with
    // "ne", "Chest" says that the chest is still to be placed, so placing clears it.
    bool placing_clears_it =
        strcmp(expected->name, "Chest") == 0 && g_str_has_prefix(sc_short_name(at->piece), "ne");
    bool is_clear = sc_nbt_number(expected) == 0;
    return is_clear == placing_clears_it;
}

// A box is its lowest x, y and z and then its highest. If the piece moves to the ground, the box
// may be at any y, but must be as tall.
static bool same_box(const walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    double a[6], b[6];
    if (!sc_nbt_numbers(expected, a, 6) || !sc_nbt_numbers(actual, b, 6))
        return false;
    if (a[0] != b[0] || a[2] != b[2] || a[3] != b[3] || a[5] != b[5])
        return false;
    if (at->moves_to_ground)
        return a[4] - a[1] == b[4] - b[1];
    return a[1] == b[1] && a[4] == b[4];
}

static bool same(walk *at, const sc_nbt *expected, const sc_nbt *actual);

// Compares two children, which are named by `key`, or by `index` if `key` is NULL. If they differ,
// the path is left pointing at the difference.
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
    if (expected->type == SC_NBT_STRING)
        return strcmp(expected->text, actual->text) == 0;
    if (expected->type == SC_NBT_COMPOUND)
        return same_compound(at, expected, actual);
    return expected->type == SC_NBT_LIST && same_list(at, expected, actual);
}

// Describes a tag briefly: a compound by its id, and a list or an array by its first few elements.
// The only long arrays are references, so a long is shown as a chunk's x and z.
static void append_tag(GString *out, const sc_nbt *tag) {
    enum { MAX_SHOWN = 8 };
    if (!tag || tag->type == SC_NBT_COMPOUND) {
        g_string_append(out, tag ? sc_nbt_text(tag, "id", "a compound") : "nothing");
    } else if (tag->type == SC_NBT_STRING) {
        g_string_append(out, tag->text);
    } else if (sc_nbt_is_number(tag)) {
        g_string_append_printf(out, "%.10g", sc_nbt_number(tag));
    } else {
        const sc_nbt *child = sc_nbt_children(tag);
        for (uint32_t i = 0; i < MIN(tag->count, MAX_SHOWN); i++) {
            g_string_append(out, i ? " " : "");
            if (child) {
                append_tag(out, child);
                child = child->next;
                continue;
            }
            int64_t value = sc_nbt_element(tag, i);
            if (tag->type == SC_NBT_LONG_ARRAY)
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

static void add_difference(sc_start_findings *found, sc_difference where, const walk *at) {
    if (found->differences.count == SC_MAX_DIFFERENCES)
        return;
    where.subject = sc_arena_text(&found->arena, at->path->str);
    where.expected = text_of(&found->arena, at->expected);
    where.actual = text_of(&found->arena, at->actual);
    SC_PUSH_IN(&found->arena, found->differences, where);
}

// Returns the index of the first piece that differs, or -1 if none does.
static int64_t count_equal_pieces(walk *at, const sc_nbt *expected, const sc_nbt *actual) {
    const sc_nbt *a = sc_nbt_children(sc_nbt_get(expected, "Children", SC_NBT_LIST)),
                 *b = sc_nbt_children(sc_nbt_get(actual, "Children", SC_NBT_LIST));
    g_string_printf(at->path, "%s Children", sc_nbt_text(expected, "id", ""));
    for (int index = 0; a || b; index++, a = a->next, b = b->next) {
        at->piece = sc_nbt_text(a, "id", "");
        at->moves_to_ground = sc_moves_to_ground(at->piece);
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
    if (found->differences.count < SC_MAX_DIFFERENCES)
        SC_PUSH_IN(&found->arena, found->differences, where);
}

// Returns the index of the first piece that differs, or -1 if none does, and records the
// difference. The game may or may not have loaded the start back before it last saved it, so either
// form is a match. If neither is, the one that agrees for longer is reported.
static int64_t compare_pieces(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                              const sc_structure_start *actual, bool has_types) {
    g_autoptr(GString) fresh_path = g_string_new("");
    g_autoptr(GString) reloaded_path = g_string_new("");
    walk fresh = {has_types, .path = fresh_path}, reloaded = {has_types, .path = reloaded_path};
    sc_arena scratch = {0};
    int64_t as_fresh =
        count_equal_pieces(&fresh, expected, sc_start_to_nbt(&scratch, actual, false));
    int64_t as_reloaded = -1;
    if (as_fresh >= 0)
        as_reloaded =
            count_equal_pieces(&reloaded, expected, sc_start_to_nbt(&scratch, actual, true));
    if (as_reloaded >= 0)
        add_difference(found, where, as_fresh >= as_reloaded ? &fresh : &reloaded);
    sc_arena_free(&scratch);
    return as_reloaded < 0 ? -1 : MAX(as_fresh, as_reloaded);
}

void sc_compare_starts(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                       const sc_structure_start *actual, bool has_types) {
    const char *id = actual ? actual->structure->id : sc_nbt_text(expected, "id", "");
    sc_compare_start_presence(found, where, id, expected != NULL, actual != NULL);
    const sc_nbt *pieces = sc_nbt_get(expected, "Children", SC_NBT_LIST);
    int64_t count = pieces ? pieces->count : 0;
    found->pieces.compared += count;
    if (!expected || !actual) {
        found->pieces.differ += count;
        return;
    }
    // Every piece from the first difference on is counted as different.
    int64_t first_different = compare_pieces(found, where, expected, actual, has_types);
    if (first_different >= 0) {
        found->starts.differ++;
        found->pieces.differ += count - first_different;
    }
}

const sc_structure_start *sc_find_start(const sc_structure_starts *starts, const char *id) {
    for (size_t i = 0; i < starts->count; i++)
        if (strcmp(sc_short_name(starts->items[i]->structure->id), sc_short_name(id)) == 0)
            return starts->items[i];
    return NULL;
}

// Returns the starts' chunks as a save holds references, or NULL if there are none.
static sc_nbt *keys_of(sc_arena *arena, const sc_structure_start *const *starts, size_t count) {
    int64_t *keys = SC_ARENA_NEW(arena, int64_t, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = sc_chunk_key(starts[i]->chunk);
    return count ? sc_nbt_new_array(arena, SC_NBT_LONG_ARRAY, keys, count) : NULL;
}

void sc_compare_references(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                           const sc_structure_start *const *actual, size_t count) {
    // Each time that the game loads the chunk back, the references take the next order of a short
    // cycle. The number of loads is unknown, so each of the first few orders is accepted.
    enum { MAX_RELOADS = 12 };
    sc_arena scratch = {0};
    const sc_structure_start **starts = sc_arena_copy(&scratch, actual, count * sizeof *actual);
    bool matches = false;
    for (int i = 0; i <= MAX_RELOADS && expected && count && !matches; i++) {
        matches = sc_nbt_equal(expected, keys_of(&scratch, starts, count));
        sc_reload_references(starts, count);
    }
    found->references.compared++;
    if (!matches) {
        found->references.differ++;
        g_autoptr(GString) path = g_string_new("references to ");
        g_string_append(path, expected ? expected->name : actual[0]->structure->id);
        add_difference(found, where,
                       &(walk){.path = path,
                               .expected = expected,
                               .actual = keys_of(&scratch, actual, count)});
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
        sc_arena_free(&found[i].arena);
    }
    for (size_t j = 0; j < G_N_ELEMENTS(totals); j++)
        if (j == 0 || totals[j].compared > 0)
            SC_PUSH(judged->tallies, totals[j]);
    sc_capture_finish_case(capture, judged);
}
