// scoreboard.dat has a list of objectives and a list of scores. Its teams and display slots are
// only kept. Command storage has a file for each namespace.
//
// Unverified: no capture has these files. Their forms are those that other programs read.
#include "replay/simulation/player_inputs.h"
#include "replay/simulation/saves/saved_world.h"
#include "sim/data/upgrades/edits.h"

#define SCOREBOARD "minecraft:scoreboard"

static void load_scoreboard(sc_command_data *commands, const sc_nbt *saved) {
    sc_arena *arena = &commands->arena;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    SC_NBT_EACH (objective, sc_nbt_get(saved, "Objectives", SC_NBT_LIST)) {
        const char *text = sc_nbt_text(objective, "Name", NULL);
        if (!text || g_hash_table_contains(by_name, text))
            continue;
        char *name = sc_arena_text(arena, text);
        sc_nbt_add(commands->objectives, name, sc_nbt_copy(arena, objective));
        g_hash_table_insert(by_name, name,
                            sc_nbt_add(commands->scores, name, sc_nbt_new(arena, SC_NBT_COMPOUND)));
    }
    SC_NBT_EACH (score, sc_nbt_get(saved, "PlayerScores", SC_NBT_LIST)) {
        sc_nbt *scores = g_hash_table_lookup(by_name, sc_nbt_text(score, "Objective", ""));
        const char *holder = sc_nbt_text(score, "Name", NULL);
        if (scores && holder)
            sc_nbt_add(scores, sc_arena_text(arena, holder),
                       sc_nbt_new_integer(arena, SC_NBT_INT, sc_nbt_integer(score, "Score", 0)));
    }
}

static const char *joined(sc_arena *arena, const char *first, const char *between,
                          const char *second) {
    g_autofree char *text = g_strconcat(first, between, second, NULL);
    return sc_arena_text(arena, text);
}

void sc_load_command_data(sc_command_data *commands, sc_world_data *data, sc_error *error) {
    sc_arena *arena = &commands->arena;
    load_scoreboard(commands, sc_world_saved_data(data, NULL, SCOREBOARD, error));
    g_autoptr(GPtrArray) spaces = sc_list_storage_namespaces(sc_world_data_names(data));
    for (guint i = 0; i < spaces->len; i++) {
        const char *space = spaces->pdata[i];
        const sc_nbt *saved =
            sc_world_saved_data(data, NULL, joined(arena, space, ":", "command_storage"), error);
        SC_NBT_EACH (entry, sc_nbt_get(saved, "contents", SC_NBT_COMPOUND)) {
            const char *id = joined(arena, space, ":", entry->name);
            if (entry->type == SC_NBT_COMPOUND && !g_str_has_prefix(id, SC_ABSENT_PLAYERS))
                sc_nbt_add(commands->storage, id, sc_nbt_copy(arena, entry));
        }
    }
}

// A list of the scoreboard, as it is to be saved. Entries that the file has keep their places, and
// new ones follow in the order of their keys, so that the order does not depend on the run.
typedef struct {
    GTree *wanted; // from a key to its new entry, until that has been placed
    SC_LIST(sc_nbt *) entries;
} new_list;

static int compare_keys(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static gboolean place_entry(void *key, void *entry, void *context) {
    SC_PUSH(((new_list *)context)->entries, entry);
    return false;
}

// Puts the list in the scoreboard, and frees what it held.
static void finish_list(new_list *list, sc_arena *arena, sc_nbt *saved, const char *key) {
    g_tree_foreach(list->wanted, place_entry, list);
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_LIST);
    for (size_t i = list->entries.count; i-- > 0;)
        sc_nbt_add(tag, "", list->entries.items[i]);
    if (tag->count > 0 || sc_nbt_get(saved, key, SC_NBT_LIST))
        sc_nbt_set(saved, key, tag);
    g_tree_unref(list->wanted);
    SC_LIST_FREE(list->entries);
}

// Returns a list of the file, unless it has none or that holds no compounds.
static const sc_nbt *entries_of(const sc_nbt *saved, const char *key) {
    const sc_nbt *list = sc_nbt_get(saved, key, SC_NBT_LIST);
    return list && list->first && list->first->type == SC_NBT_COMPOUND ? list : NULL;
}

static void save_objectives(const sc_command_data *commands, sc_arena *arena, sc_nbt *saved) {
    new_list list = {.wanted = g_tree_new_full(compare_keys, NULL, g_free, NULL)};
    SC_NBT_EACH (objective, commands->objectives) {
        g_tree_insert(list.wanted, g_strdup(objective->name), sc_nbt_copy(arena, objective));
    }
    SC_NBT_EACH (old, entries_of(saved, "Objectives")) {
        const char *name = sc_nbt_text(old, "Name", "");
        sc_nbt *now = g_tree_lookup(list.wanted, name);
        if (now)
            SC_PUSH(list.entries, now);
        g_tree_remove(list.wanted, name);
    }
    finish_list(&list, arena, saved, "Objectives");
}

static char *score_key(const char *objective, const char *holder) {
    return g_strconcat(objective, "\n", holder, NULL);
}

// The game locks a new score, which matters only to the trigger command.
static sc_nbt *new_score(sc_arena *arena, const char *objective, const sc_nbt *score) {
    sc_nbt *entry = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_add(entry, "Name", sc_nbt_new_text(arena, score->name));
    sc_nbt_add(entry, "Objective", sc_nbt_new_text(arena, objective));
    sc_nbt_add(entry, "Score", sc_nbt_copy(arena, score));
    sc_nbt_add(entry, "Locked", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
    return entry;
}

static void save_scores(const sc_command_data *commands, sc_arena *arena, sc_nbt *saved) {
    new_list list = {.wanted = g_tree_new_full(compare_keys, NULL, g_free, NULL)};
    SC_NBT_EACH (objective, commands->scores) {
        SC_NBT_EACH (score, objective) {
            g_tree_insert(list.wanted, score_key(objective->name, score->name),
                          new_score(arena, objective->name, score));
        }
    }
    SC_NBT_EACH (old, entries_of(saved, "PlayerScores")) {
        g_autofree char *key =
            score_key(sc_nbt_text(old, "Objective", ""), sc_nbt_text(old, "Name", ""));
        const sc_nbt *now = g_tree_lookup(list.wanted, key);
        if (!now)
            continue;
        sc_nbt *entry = sc_nbt_copy(arena, old);
        if (sc_nbt_integer(now, "Score", 0) != sc_nbt_integer(old, "Score", 0))
            sc_nbt_set(entry, "Score", sc_nbt_copy(arena, sc_nbt_child(now, "Score")));
        SC_PUSH(list.entries, entry);
        g_tree_remove(list.wanted, key);
    }
    finish_list(&list, arena, saved, "PlayerScores");
}

// A slot shows nothing once its objective is removed.
static void clear_display_slots(const sc_command_data *commands, sc_nbt *slots) {
    enum { MAX_SLOTS = 64 };
    SC_NBT_EACH (slot, slots && slots->count <= MAX_SLOTS ? slots : NULL) {
        if (slot->type == SC_NBT_STRING && !sc_nbt_child(commands->objectives, slot->text))
            sc_nbt_remove(slots, slot);
    }
}

// The game drops entries that it cannot use, but a file that the run did not change keeps them.
static void save_scoreboard(const sc_command_data *commands, sc_arena *arena, sc_nbt *saved) {
    sc_command_data before = {0};
    sc_command_data_replace(&before, &before);
    load_scoreboard(&before, saved);
    bool is_same = sc_nbt_equal(before.objectives, commands->objectives) &&
                   sc_nbt_equal(before.scores, commands->scores);
    sc_arena_free(&before.arena);
    if (is_same)
        return;
    save_objectives(commands, arena, saved);
    save_scores(commands, arena, saved);
    clear_display_slots(commands, sc_nbt_get_to_edit(saved, "DisplaySlots", SC_NBT_COMPOUND));
}

// No command removes a whole storage, so each only has to be set.
static void save_storage(const sc_nbt *storage, sc_world_data *data, sc_error *error) {
    sc_arena *arena = sc_world_data_arena(data);
    g_autoptr(GHashTable) indexes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    SC_NBT_EACH (entry, storage) {
        const char *colon = strchr(entry->name, ':');
        if (!colon || g_str_has_prefix(entry->name, SC_ABSENT_PLAYERS))
            continue;
        g_autofree char *space = g_strndup(entry->name, (size_t)(colon - entry->name));
        sc_nbt *saved =
            sc_world_saved_data(data, NULL, joined(arena, space, ":", "command_storage"), error);
        if (!saved)
            return;
        sc_nbt *contents = sc_nbt_ensure(arena, saved, "contents", SC_NBT_COMPOUND);
        if (!g_hash_table_contains(indexes, contents))
            g_hash_table_insert(indexes, contents, sc_nbt_index(contents));
        sc_nbt *old = g_hash_table_lookup(g_hash_table_lookup(indexes, contents), colon + 1);
        if (old)
            sc_replace_value(old, sc_nbt_copy(arena, entry));
        else
            sc_nbt_add(contents, colon + 1, sc_nbt_copy(arena, entry));
    }
}

void sc_save_command_data(const sc_command_data *commands, sc_world_data *data, sc_error *error) {
    sc_nbt *scoreboard = sc_world_saved_data(data, NULL, SCOREBOARD, error);
    if (scoreboard)
        save_scoreboard(commands, sc_world_data_arena(data), scoreboard);
    save_storage(commands->storage, data, error);
}
