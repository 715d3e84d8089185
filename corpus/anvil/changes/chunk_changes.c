// The chunk is written twice by chunk_write.c, as it was loaded and as it is now. Equal content
// gives equal tags there, so the tags that differ are the run's changes, and tag_changes.h makes
// them to the save's own tree.
#include "corpus/anvil/changes/chunk_changes.h"

#include "corpus/anvil/changes/entity_forms.h"
#include "corpus/anvil/changes/light_changes.h"
#include "corpus/anvil/changes/tag_changes.h"
#include "corpus/anvil/chunk_nbt.h"

static bool is_full(const sc_chunk *chunk) {
    return chunk && chunk->status == SC_STATUS_FULL;
}

static GString *terrain_bytes(const sc_chunk *chunk) {
    return sc_chunk_to_nbt(chunk, !is_full(chunk));
}

static sc_nbt *tree_of(sc_arena *arena, const GString *bytes, sc_error *error) {
    sc_arena scratch = {0};
    sc_nbt *root = sc_nbt_copy(arena, sc_nbt_read(&scratch, bytes, error));
    sc_arena_free(&scratch);
    return root;
}

static void drop(sc_nbt *compound, const char *name) {
    sc_nbt_remove(compound, sc_nbt_child(compound, name));
}

// Returns the save's tree of an unfinished chunk that the run has taken further. It leaves out what
// the chunk had only for its generation, and any light that was not valid yet.
static const sc_nbt *advanced_tree(sc_arena *arena, const sc_nbt *stored, const sc_chunk *now) {
    sc_nbt *root = sc_nbt_copy(arena, stored);
    sc_nbt *sections = sc_nbt_get_to_edit(root, "sections", SC_NBT_LIST);
    bool gets_light = now->light[SC_LIGHT_LAYER_BLOCK] && !sc_nbt_integer(root, "isLightOn", 0);
    for (sc_nbt *each = sections && gets_light ? sections->first : NULL; each; each = each->next) {
        drop(each, "BlockLight");
        drop(each, "SkyLight");
    }
    if (is_full(now)) {
        drop(root, "carving_mask");
        drop(root, "CarvingMasks");
        drop(root, "entities");
    }
    return root;
}

// Gives `was` and `now` the light that they have in the save.
static void choose_light(sc_arena *arena, const sc_chunk *stored, sc_fresh_light fresh,
                         sc_chunk *was, sc_chunk *now) {
    bool is_lit = stored && stored->light[SC_LIGHT_LAYER_BLOCK];
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++) {
        was->light[kind] = stored ? stored->light[kind] : NULL;
        if (is_lit && fresh.before && fresh.after)
            now->light[kind] =
                sc_light_with_changes(arena, kind, stored, fresh.before, fresh.after);
        else if (stored && stored->status == now->status)
            now->light[kind] = stored->light[kind];
        else if (fresh.after && now->light[SC_LIGHT_LAYER_BLOCK])
            now->light[kind] = fresh.after->light[kind];
    }
}

// Paper saves light that the game ignores, and trusts it while this key has its own version.
#define PAPER_LIGHT_KEY "starlight.light_version"

// Returns NULL if the terrain has not changed, unless `must_write` is set.
static sc_nbt *terrain_with_changes(sc_arena *arena, const sc_chunk_forms *forms,
                                    sc_fresh_light fresh, bool must_write, sc_error *error) {
    const sc_chunk *before = sc_chunk_before(forms);
    const sc_nbt *stored = forms->saved.terrain;
    sc_chunk now = *sc_chunk_after(forms), was = before ? *before : now;
    choose_light(arena, forms->saved.chunk, fresh, &was, &now);
    g_autoptr(GString) now_bytes = terrain_bytes(&now);
    if (!before)
        return tree_of(arena, now_bytes, error);
    // The time at which a chunk is saved is no reason to save it.
    was.last_update = now.last_update;
    was.data_version = now.data_version;
    g_autoptr(GString) was_bytes = terrain_bytes(&was);
    bool outdates_paper = fresh.after && sc_nbt_integer(stored, PAPER_LIGHT_KEY, 0) != 0;
    if (!must_write && !outdates_paper && g_string_equal(was_bytes, now_bytes))
        return NULL;
    if (was.status != now.status)
        stored = advanced_tree(arena, stored, &now);
    sc_nbt *root = sc_with_changes(arena, (sc_tag_forms){.stored = stored,
                                                         .loaded = tree_of(arena, was_bytes, error),
                                                         .now = tree_of(arena, now_bytes, error)});
    if (sc_failed(error))
        return NULL;
    if (was.status != now.status)
        sc_keep_deepening(arena, root);
    if (is_full(&now))
        sc_nbt_set(root, "LastUpdate", sc_nbt_new_integer(arena, SC_NBT_LONG, now.last_update));
    if (outdates_paper)
        sc_nbt_set(root, PAPER_LIGHT_KEY, sc_nbt_new_integer(arena, SC_NBT_INT, 0));
    return root;
}

static bool has_same_entities(const sc_nbt *a, const sc_nbt *b) {
    return (!sc_nbt_children(a) && !sc_nbt_children(b)) || sc_nbt_equal(a, b);
}

// Returns NULL if the entities folder has the run's entities already.
static sc_nbt *entities_with_changes(sc_arena *arena, const sc_chunk_forms *forms,
                                     GHashTable *entity_forms, sc_error *error) {
    sc_nbt *list = sc_entities_with_changes(arena, entity_forms, forms->run->entities);
    if (has_same_entities(list, sc_nbt_child(forms->saved.entities, "Entities")))
        return NULL;
    g_autoptr(GString) bytes = forms->saved.entities ? NULL : sc_entities_to_nbt(forms->run);
    sc_nbt *root = bytes ? tree_of(arena, bytes, error) : sc_nbt_copy(arena, forms->saved.entities);
    if (root)
        sc_nbt_set(root, "Entities", list);
    return root;
}

sc_changed_parts sc_chunk_with_changes(sc_arena *arena, const sc_chunk_forms *forms,
                                       sc_fresh_light light, GHashTable *entity_forms,
                                       sc_error *error) {
    bool have_changed =
        is_full(forms->run) &&
        !(forms->loaded && has_same_entities(forms->loaded->entities, forms->run->entities));
    // A finished chunk from before 1.17 has its entities inside. They stay there until either part
    // is written, and then they move to the entities folder.
    bool has_own = is_full(forms->run) && is_full(forms->saved.chunk) &&
                   sc_nbt_children(sc_nbt_child(forms->saved.terrain, "entities"));
    sc_changed_parts parts = {
        .terrain = terrain_with_changes(arena, forms, light, has_own && have_changed, error)};
    if (has_own && parts.terrain)
        drop(parts.terrain, "entities");
    if (have_changed || (has_own && parts.terrain))
        parts.entities = entities_with_changes(arena, forms, entity_forms, error);
    return parts;
}
