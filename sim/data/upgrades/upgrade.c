// Running the tables of steps on a tree.
//
// The tags that a tag holds are brought along only as far as the next step that applies to it. So
// each tag is visited at most once for each version that has a step, and usually just a few times.
#include "sim/data/upgrades/tables.h"

#include "sim/data/upgrades/state_text.h"

// How the tags of a kind tell their id.
typedef struct {
    enum { COMPOUND, NAME, ANY_TYPE } form;
    const char *id_key; // for a compound, or NULL for "id"
    bool has_name_kind;
    sc_data_kind name_kind; // whose rows rename its id
} kind_traits;

static const kind_traits traits[SC_DATA_KINDS] = {
    [SC_DATA_BLOCK_NAME] = {.form = NAME},
    [SC_DATA_ITEM_NAME] = {.form = NAME},
    [SC_DATA_BIOME_NAME] = {.form = NAME},
    [SC_DATA_ATTRIBUTE_NAME] = {.form = NAME},
    [SC_DATA_TEXT] = {.form = ANY_TYPE},
    [SC_DATA_BLOCK_STATE] = {COMPOUND, "Name", true, SC_DATA_BLOCK_NAME},
    [SC_DATA_ITEM_STACK] = {COMPOUND, NULL, true, SC_DATA_ITEM_NAME},
};

// The rows of one kind. The steps are in order, and leave out those that are newer than the game.
typedef struct {
    bool is_made;
    SC_LIST(const sc_upgrade_step *) steps;
    SC_LIST(const sc_upgrade_nest *) nests;
} kind_plan;

struct sc_upgrade_plan {
    kind_plan kinds[SC_DATA_KINDS];
    int depth; // of the calls of sc_upgrade_across that are under way
};

// More names than these would help no one, and comparing them would take quadratic time.
enum { MAX_UNKNOWN = 256 };

void sc_upgrade_note_unknown(sc_upgrade *upgrade, const char *format, ...) {
    if (upgrade->unknown.count > MAX_UNKNOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < upgrade->unknown.count; i++)
        if (strcmp(upgrade->unknown.items[i], text) == 0)
            return;
    const char *kept = upgrade->unknown.count < MAX_UNKNOWN ? sc_arena_text(upgrade->arena, text)
                                                            : "more old data than can be listed";
    SC_PUSH_IN(upgrade->arena, upgrade->unknown, kept);
}

static void add_rows(sc_upgrade *upgrade, kind_plan *plan, sc_data_kind kind) {
#define ADDRESS_OF(name) &(name),
    static const sc_upgrade_table *const tables[] = {SC_EACH_UPGRADE_TABLE(ADDRESS_OF)};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const sc_upgrade_table *table = tables[i];
        if (table->kind != kind)
            continue;
        for (size_t row = 0; row < table->step_count; row++) {
            int32_t version = table->steps[row].version;
            if (version <= upgrade->game->data_version || version == SC_AFTER_ALL_STEPS)
                SC_PUSH_IN(upgrade->arena, plan->steps, &table->steps[row]);
        }
        for (size_t row = 0; row < table->nest_count; row++)
            SC_PUSH_IN(upgrade->arena, plan->nests, &table->nests[row]);
    }
}

static int by_version(const void *a, const void *b, void *unused) {
    return SC_COMPARE((*(const sc_upgrade_step *const *)a)->version,
                      (*(const sc_upgrade_step *const *)b)->version);
}

static const kind_plan *plan_of(sc_upgrade *upgrade, sc_data_kind kind) {
    if (!upgrade->plan)
        upgrade->plan = SC_ARENA_NEW(upgrade->arena, struct sc_upgrade_plan, 1);
    kind_plan *plan = &upgrade->plan->kinds[kind];
    if (!plan->is_made) {
        if (traits[kind].has_name_kind)
            add_rows(upgrade, plan, traits[kind].name_kind);
        add_rows(upgrade, plan, kind);
        SC_SORT(plan->steps, by_version);
        plan->is_made = true;
    }
    return plan;
}

static sc_nbt *id_tag_of(sc_data_kind kind, sc_nbt *tag) {
    if (traits[kind].form == NAME)
        return tag;
    return sc_nbt_get_to_edit(tag, traits[kind].id_key ? traits[kind].id_key : "id", SC_NBT_STRING);
}

static const char *id_of(sc_data_kind kind, sc_nbt *tag) {
    const sc_nbt *id = id_tag_of(kind, tag);
    return id ? id->text : NULL;
}

// What a visit to the tags at a row's path needs.
typedef struct {
    sc_upgrade *upgrade;
    const sc_upgrade_step *step;
    const sc_upgrade_nest *nest;
    sc_version_span span;
} visit;

static void run_step(sc_nbt *tag, void *context) {
    const visit *at = context;
    if (at->step->type != SC_NBT_END && at->step->type != tag->type)
        return;
    if (at->step->edit)
        at->step->edit(at->upgrade, tag);
    else
        at->step->apply(at->upgrade, tag, at->step);
}

void sc_run_upgrade_rows(sc_upgrade *upgrade, sc_nbt *tag, const char *id,
                         const sc_upgrade_step *rows, size_t count) {
    for (const sc_upgrade_step *row = rows; row < rows + count; row++)
        if (sc_id_is_among(id, row->ids))
            sc_visit_path(upgrade->arena, tag, row->path, run_step,
                          &(visit){.upgrade = upgrade, .step = row});
}

static void enter_nest(sc_nbt *tag, void *context) {
    const visit *at = context;
    if (at->nest->enter)
        at->nest->enter(at->upgrade, tag, at->span);
    else
        sc_upgrade_across(at->upgrade, at->nest->kind, tag, at->span);
}

static void upgrade_held_tags(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag,
                              sc_version_span span) {
    const kind_plan *plan = plan_of(upgrade, kind);
    const char *id = id_of(kind, tag);
    for (size_t i = 0; i < plan->nests.count && span.from < span.to; i++) {
        const sc_upgrade_nest *nest = plan->nests.items[i];
        visit at = {upgrade, NULL, nest, {MAX(span.from, nest->since), span.to}};
        if (nest->until)
            at.span.to = MIN(span.to, nest->until);
        if (at.span.from < at.span.to && sc_id_is_among(id, nest->ids))
            sc_visit_path(upgrade->arena, tag, nest->path, enter_nest, &at);
    }
}

static void run_steps(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag, sc_version_span span) {
    const kind_plan *plan = plan_of(upgrade, kind);
    const char *id = id_of(kind, tag);
    int32_t held_version = span.from;
    for (size_t i = 0; i < plan->steps.count && plan->steps.items[i]->version <= span.to; i++) {
        const sc_upgrade_step *step = plan->steps.items[i];
        if (step->version <= span.from || !sc_id_is_among(id, step->ids))
            continue;
        upgrade_held_tags(upgrade, kind, tag, (sc_version_span){held_version, step->version});
        held_version = step->version;
        // A row without a path is for the id.
        sc_visit_path(upgrade->arena, step->path ? tag : id_tag_of(kind, tag),
                      step->path ? step->path : "", run_step,
                      &(visit){.upgrade = upgrade, .step = step});
        id = id_of(kind, tag);
    }
    upgrade_held_tags(upgrade, kind, tag, (sc_version_span){held_version, span.to});
}

static bool has_form_of(sc_data_kind kind, const sc_nbt *tag) {
    return traits[kind].form == ANY_TYPE ||
           tag->type == (traits[kind].form == NAME ? SC_NBT_STRING : SC_NBT_COMPOUND);
}

void sc_upgrade_across(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag, sc_version_span span) {
    if (tag && kind == SC_DATA_BLOCK_STATE && tag->type == SC_NBT_STRING)
        sc_upgrade_state_text(upgrade, tag, span);
    if (!tag || !has_form_of(kind, tag))
        return;
    plan_of(upgrade, kind);
    // A tag that deep is reported once the whole tree is done.
    if (upgrade->plan->depth > 2 * SC_NBT_MAX_DEPTH)
        return;
    upgrade->plan->depth++;
    run_steps(upgrade, kind, tag, span);
    upgrade->plan->depth--;
}

static bool is_deeper_than(const sc_nbt *tag, int depth) {
    SC_NBT_EACH (child, tag) {
        if (depth == 0 || is_deeper_than(child, depth - 1))
            return true;
    }
    return false;
}

sc_nbt *sc_upgrade_tag(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag) {
    if (upgrade->from >= upgrade->game->data_version)
        return tag;
    sc_upgrade_across(upgrade, kind, tag, (sc_version_span){upgrade->from, SC_AFTER_ALL_STEPS});
    // Components and texts are nested more deeply than the forms that they replace.
    if (is_deeper_than(tag, SC_NBT_MAX_DEPTH))
        sc_upgrade_note_unknown(upgrade, "old data whose new form is nested deeper than %d",
                                SC_NBT_MAX_DEPTH);
    return tag;
}
