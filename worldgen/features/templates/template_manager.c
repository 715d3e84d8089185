// The template manager: it interns identifiers, and reads each template once, under a lock.
#include "worldgen/features/templates/template_manager.h"

#include "sim/data/identifier.h"

#include <stdatomic.h>

const char *const sc_rotation_names[4] = {"NONE", "CLOCKWISE_90", "CLOCKWISE_180",
                                          "COUNTERCLOCKWISE_90"};
const char *const sc_mirror_names[3] = {"NONE", "LEFT_RIGHT", "FRONT_BACK"};

struct sc_template_handle {
    sc_template_manager *templates;
    const char *id;
    atomic_bool is_read; // once it is set, `template` may be read without the lock
    sc_structure_template template;
    bool is_missing; // no pack has it
};

// The keys of `lists` point to the address of a JSON node, because GLib takes no const keys.
static guint hash_node(const void *key) {
    return g_direct_hash(*(const cJSON *const *)key);
}

static gboolean is_same_node(const void *a, const void *b) {
    return *(const cJSON *const *)a == *(const cJSON *const *)b;
}

sc_template_manager *sc_templates_create(sc_packs *packs) {
    sc_template_manager *templates = g_new0(sc_template_manager, 1);
    templates->packs = packs;
    templates->names = g_hash_table_new(g_str_hash, g_str_equal);
    templates->own_lists = g_hash_table_new(g_str_hash, g_str_equal);
    templates->lists = g_hash_table_new(hash_node, is_same_node);
    g_mutex_init(&templates->lock);
    return templates;
}

void sc_templates_free(sc_template_manager *templates) {
    if (!templates)
        return;
    g_hash_table_unref(templates->names);
    g_hash_table_unref(templates->lists);
    g_hash_table_unref(templates->own_lists);
    g_mutex_clear(&templates->lock);
    sc_arena_free(&templates->arena);
    g_free(templates);
}

// Finds or makes the handle. Most identifiers have their namespace already, so the first look-up
// saves building a string. The caller holds the lock.
static sc_template_handle *find_name(sc_template_manager *templates, const char *id) {
    sc_template_handle *name = g_hash_table_lookup(templates->names, id);
    if (name)
        return name;
    g_autofree char *full = sc_identifier(id);
    name = g_hash_table_lookup(templates->names, full);
    if (name)
        return name;
    char *key = sc_arena_text(&templates->arena, full);
    name = SC_ARENA_NEW(&templates->arena, sc_template_handle, 1);
    name->templates = templates;
    name->id = key;
    g_hash_table_insert(templates->names, key, name);
    return name;
}

sc_template_handle *sc_template_named(sc_template_manager *templates, const char *id) {
    g_mutex_lock(&templates->lock);
    sc_template_handle *name = find_name(templates, id);
    g_mutex_unlock(&templates->lock);
    return name;
}

const char *sc_templates_intern_locked(sc_template_manager *templates, const char *id) {
    return find_name(templates, id)->id;
}

const char *sc_templates_intern(sc_template_manager *templates, const char *id) {
    return sc_template_named(templates, id)->id;
}

const char *sc_template_id(const sc_template_handle *name) {
    return name->id;
}

static void read_template(sc_template_handle *name) {
    sc_template_manager *templates = name->templates;
    sc_error error = {0};
    name->is_missing = !sc_packs_has(templates->packs, "structure", name->id);
    g_autoptr(GString) file =
        name->is_missing ? NULL
                         : sc_packs_read_bytes(templates->packs, "structure", name->id, &error);
    if (file)
        sc_template_parse(templates, name->id, file, &name->template, &error);
    if (!sc_failed(&error))
        return;
    name->template = (sc_structure_template){0};
    sc_fail_within(&error, "the structure template %s", name->id);
    // Of several failures keep the first by name, so that threads do not change the message.
    if (!templates->failed || strcmp(name->id, templates->failed) < 0) {
        templates->error = error;
        templates->failed = name->id;
    }
}

const sc_structure_template *sc_template_of(sc_template_handle *name) {
    if (atomic_load_explicit(&name->is_read, memory_order_acquire))
        return &name->template;
    g_mutex_lock(&name->templates->lock);
    if (!name->is_read)
        read_template(name);
    name->is_read = true;
    g_mutex_unlock(&name->templates->lock);
    return &name->template;
}

bool sc_note_if_missing(sc_template_handle *name) {
    sc_template_manager *templates = name->templates;
    sc_template_of(name);
    if (!name->is_missing)
        return false;
    g_mutex_lock(&templates->lock);
    if (!templates->missing || strcmp(name->id, templates->missing) < 0)
        templates->missing = name->id;
    g_mutex_unlock(&templates->lock);
    return true;
}

const char *sc_take_missing_template(sc_template_manager *templates) {
    g_mutex_lock(&templates->lock);
    const char *id = templates->missing;
    templates->missing = NULL;
    g_mutex_unlock(&templates->lock);
    return id;
}

sc_template_notes sc_take_template_notes(sc_template_manager *templates) {
    g_mutex_lock(&templates->lock);
    sc_template_notes notes = templates->notes;
    templates->notes = (sc_template_notes){0};
    g_mutex_unlock(&templates->lock);
    SC_SORT(notes, sc_compare_texts);
    return notes;
}

bool sc_templates_check(sc_template_manager *templates, sc_error *error) {
    g_mutex_lock(&templates->lock);
    if (templates->failed && !sc_failed(error))
        *error = templates->error;
    g_mutex_unlock(&templates->lock);
    return !sc_failed(error);
}

const sc_template_palette *sc_template_palette_at(const sc_structure_template *template,
                                                  sc_pos origin) {
    if (template->palettes.count < 2)
        return template->palettes.count ? template->palettes.items : NULL;
    sc_random random = sc_random_of_pos(origin);
    return &template->palettes.items[sc_random_below(&random, (int32_t) template->palettes.count)];
}
