#include "goldens/captures/upgrades/compare_tags.h"

#include "sim/data/nbt_edit.h"
#include "sim/data/nbt_json.h"

enum { MAX_SHOWN_CHARACTERS = 160 };

// The comparison of one entity. A passenger has one of its own.
typedef struct {
    sc_tag_comparison *totals;
    const char *place;
    const sc_nbt *upgraded, *after;
    GString *path;
} walk;

static void compare(const walk *self, const sc_nbt *ours, const sc_nbt *theirs);

static char *describe(const sc_nbt *tag) {
    static const char *const types[] = {"",         "byte",      "short",      "int",    "long",
                                        "float",    "double",    "byte array", "string", "list",
                                        "compound", "int array", "long array"};
    if (!tag)
        return g_strdup("nothing");
    g_autofree char *json = sc_nbt_to_json(tag);
    return g_strdup_printf("%s %.*s", types[tag->type], MAX_SHOWN_CHARACTERS, json);
}

static void add_difference(const walk *self, const sc_nbt *ours, const sc_nbt *theirs) {
    g_autofree char *subject = g_strdup_printf("%s (%s)", self->path->str, self->place);
    g_autofree char *expected = describe(theirs), *actual = describe(ours);
    self->totals->tags.compared++;
    self->totals->tags.differ++;
    sc_case_add_difference(
        self->totals->judged,
        (sc_difference){.subject = subject, .expected = expected, .actual = actual});
}

static void count_masked(sc_tag_comparison *totals, const char *reason) {
    size_t i = 0;
    while (i < totals->masked.count && totals->masked.items[i].reason != reason)
        i++;
    if (i == totals->masked.count)
        SC_PUSH_IN(&totals->judged->arena, totals->masked, (sc_masked_tags){reason, 0});
    totals->masked.items[i].count++;
    totals->tags.masked++;
}

// No mask covers a difference of type.
static void judge_difference(const walk *self, const sc_nbt *ours, const sc_nbt *theirs) {
    sc_tag_difference difference = {SC_TAG_CHANGES, self->path->str, ours ? ours : theirs,
                                    self->upgraded, self->after};
    if (!ours || !theirs)
        difference.outcome = ours ? SC_TAG_VANISHES : SC_TAG_APPEARS;
    const char *reason = ours && theirs && ours->type != theirs->type
                             ? NULL
                             : sc_upgrade_mask_reason(self->totals->masks, &difference);
    if (reason)
        count_masked(self->totals, reason);
    else
        add_difference(self, ours, theirs);
}

static void compare_within(const walk *self, const char *step, const sc_nbt *ours,
                           const sc_nbt *theirs) {
    size_t length = self->path->len;
    g_string_append_printf(self->path, "%s%s", length > 0 && *step != '[' ? "." : "", step);
    compare(self, ours, theirs);
    g_string_truncate(self->path, length);
}

// Returns the name of a compound's child. For a list's element, it returns what tells that element
// from the others in a list whose order means nothing, and NULL in any other list.
static char *identity_of(const sc_nbt *parent, const sc_nbt *child) {
    if (parent->type == SC_NBT_COMPOUND)
        return g_strdup(child->name);
    if (sc_nbt_child(child, "Slot"))
        return describe(sc_nbt_child(child, "Slot"));
    if (g_str_equal(parent->name, "attributes") || g_str_equal(parent->name, "modifiers"))
        return describe(sc_nbt_child(child, "id"));
    return NULL;
}

// Returns the children by their identities. One that has none, or the same as an earlier one, goes
// by its index.
static GHashTable *index_children(const sc_nbt *parent, GPtrArray *order) {
    GHashTable *indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    SC_NBT_EACH (child, parent) {
        char *identity = identity_of(parent, child);
        if (!identity || g_hash_table_contains(indices, identity)) {
            g_free(identity);
            identity = g_strdup_printf("\n%u", order->len);
        }
        g_hash_table_replace(indices, identity, g_memdup2(child, sizeof *child));
        g_ptr_array_add(order, g_strdup(identity));
    }
    return indices;
}

static void compare_children(const walk *self, const sc_nbt *ours, const sc_nbt *theirs) {
    g_autoptr(GPtrArray) our_order = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) their_order = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) our_children = index_children(ours, our_order);
    g_autoptr(GHashTable) their_children = index_children(theirs, their_order);
    bool is_list = ours->type == SC_NBT_LIST;
    for (guint i = 0; i < our_order->len; i++) {
        const sc_nbt *child = g_hash_table_lookup(our_children, our_order->pdata[i]);
        compare_within(self, is_list ? "[]" : child->name, child,
                       g_hash_table_lookup(their_children, our_order->pdata[i]));
    }
    for (guint i = 0; i < their_order->len; i++) {
        const sc_nbt *child = g_hash_table_lookup(their_children, their_order->pdata[i]);
        if (!g_hash_table_contains(our_children, their_order->pdata[i]))
            compare_within(self, is_list ? "[]" : child->name, NULL, child);
    }
}

// The game reads -0.0 as 0.0.
static bool is_same_value(const sc_nbt *ours, const sc_nbt *theirs) {
    bool is_real = ours->type == SC_NBT_FLOAT || ours->type == SC_NBT_DOUBLE;
    return sc_nbt_equal(ours, theirs) || (is_real && sc_nbt_number(ours) == sc_nbt_number(theirs));
}

static void compare(const walk *self, const sc_nbt *ours, const sc_nbt *theirs) {
    bool have_one_type = ours && theirs && ours->type == theirs->type;
    if (have_one_type && g_str_equal(self->path->str, "Passengers[]"))
        sc_compare_upgraded_tags(self->totals, self->place, ours, theirs);
    else if (have_one_type && (sc_nbt_children(ours) || sc_nbt_children(theirs)))
        compare_children(self, ours, theirs);
    else if (have_one_type && is_same_value(ours, theirs))
        self->totals->tags.compared++;
    else
        judge_difference(self, ours, theirs);
}

void sc_compare_upgraded_tags(sc_tag_comparison *comparison, const char *place,
                              const sc_nbt *upgraded, const sc_nbt *after) {
    g_autoptr(GString) path = g_string_new("");
    compare(&(walk){comparison, place, upgraded, after, path}, upgraded, after);
}
