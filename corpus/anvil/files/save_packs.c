#include "corpus/anvil/files/save_packs.h"

#include "sim/data/identifier.h"
#include "sim/data/pack_meta.h"

// Where the game keeps the pack of each experiment, within its own.
#define EXPERIMENTS_FOLDER "data/minecraft/datapacks/"

// More than this many packs or experiments are not a real save's.
enum { MAX_LISTED = 4096 };

typedef struct {
    sc_packs *packs;
    const sc_save_files *files;
    sc_pack_findings *findings;
    GHashTable *listed; // the names in either list that have been dealt with
    GString *missing, *of_mods;
} chooser;

static void add_text(sc_pack_findings *findings, sc_names *list, char *text) {
    SC_PUSH_IN(&findings->arena, *list, (char *)*sc_arena_own(&findings->arena, text));
}

static bool has_experiment(const sc_pack_findings *findings, const char *id) {
    for (size_t i = 0; i < findings->experiments.count; i++)
        if (strcmp(findings->experiments.items[i], id) == 0)
            return true;
    return sc_names_vanilla(id, "vanilla");
}

static void add_experiment(sc_pack_findings *findings, const char *name) {
    g_autofree char *id = sc_identifier(name);
    if (findings->experiments.count < MAX_LISTED && !has_experiment(findings, id))
        add_text(findings, &findings->experiments, g_steal_pointer(&id));
}

static bool is_experiments_pack(const char *name) {
    static const char *const names[] = {
        "trade_rebalance", "redstone_experiments", "minecart_improvements", "bundle", "update_1_20",
        "update_1_21",     "winter_drop"};
    return sc_find_name(name, names, G_N_ELEMENTS(names)) >= 0;
}

// Returns the index of the first of the sorted names that is not before `text`.
static guint first_from(const GPtrArray *names, const char *text) {
    guint low = 0;
    for (guint high = names->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (strcmp(names->pdata[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static sc_archive *open_folder(const sc_save_files *files, const char *name, sc_error *error) {
    g_autofree char *path = sc_save_file_path(files, name);
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    g_autoptr(sc_archive) archive = sc_archive_create(path);
    const GPtrArray *names = sc_save_file_names(files);
    for (guint i = first_from(names, folder);
         i < names->len && g_str_has_prefix(names->pdata[i], folder) && !sc_failed(error); i++) {
        const char *inner = (char *)names->pdata[i] + strlen(folder);
        g_autoptr(GBytes) bytes =
            sc_is_pack_file(inner) ? sc_save_file_read(files, names->pdata[i], error) : NULL;
        if (bytes && g_bytes_get_size(bytes) > SC_MAX_PACK_FILE_BYTES)
            sc_fail(error, "%s: %s: larger than the limit of 256 MiB", path, inner);
        else if (bytes)
            sc_archive_add(archive, inner, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    return sc_failed(error) ? NULL : g_steal_pointer(&archive);
}

// Returns NULL, with no error, if the game would find no pack of that name in the save's folder.
static sc_archive *open_pack(const sc_save_files *files, const char *file, sc_error *error) {
    g_autofree char *name = g_strconcat(SC_PACKS_FOLDER, file, NULL);
    g_autofree char *meta = g_strconcat(name, "/pack.mcmeta", NULL);
    if (strchr(file, '/'))
        return NULL;
    if (sc_save_has_file(files, meta))
        return open_folder(files, name, error);
    g_autoptr(GBytes) bytes =
        g_str_has_suffix(name, ".zip") ? sc_save_file_read(files, name, error) : NULL;
    g_autofree char *path = sc_save_file_path(files, name);
    // A zip that cannot be opened is no pack to the game either.
    g_autoptr(sc_archive) archive = bytes ? sc_archive_open_zip(path, bytes, &(sc_error){0}) : NULL;
    return archive && sc_archive_is_plain_zip(archive) ? g_steal_pointer(&archive) : NULL;
}

// Returns whether the pack needs no experiment that is off. It fails for a bad pack.mcmeta.
static bool can_be_enabled(const chooser *self, const sc_archive *archive, sc_error *error) {
    sc_pack_meta meta;
    bool can = sc_pack_meta_read(&meta, archive, sc_packs_game(self->packs), error);
    for (guint i = 0; i < meta.features->len; i++)
        can = can && has_experiment(self->findings, meta.features->pdata[i]);
    sc_pack_meta_clear(&meta);
    return can;
}

// Returns false if the folder has no such pack.
static bool add_file_pack(const chooser *self, const char *file, bool is_under_vanilla) {
    sc_pack_findings *findings = self->findings;
    sc_error error = {0};
    g_autoptr(sc_archive) archive = open_pack(self->files, file, &error);
    if (!archive && !sc_failed(&error))
        return false;
    if (archive && can_be_enabled(self, archive, &error))
        sc_packs_add_saved(self->packs, g_steal_pointer(&archive), is_under_vanilla, &error);
    if (sc_failed(&error))
        add_text(findings, &findings->unreadable,
                 g_strdup_printf("a data pack that cannot be read (%s)", error.message));
    else if (archive)
        add_text(findings, &findings->notes,
                 g_strdup_printf("the save's data pack %s needs an experiment that is off, and was "
                                 "left out, as in the game",
                                 file));
    return true;
}

// Only the data of an experiment is in its pack. What it changes in the code is not.
static void add_experiments_pack(const chooser *self, const char *name) {
    size_t index = sc_packs_find_role(self->packs, SC_VANILLA_PACK);
    if (index == sc_packs_count(self->packs))
        return;
    const sc_archive *vanilla = sc_packs_archive(self->packs, index);
    g_autofree char *folder = g_strconcat(EXPERIMENTS_FOLDER, name, "/", NULL);
    g_autoptr(sc_archive) archive = sc_archive_create(name);
    sc_error error = {0};
    for (size_t i = 0; i < sc_archive_count(vanilla); i++) {
        const char *path = sc_archive_path(vanilla, i);
        g_autoptr(GString) bytes =
            g_str_has_prefix(path, folder) ? sc_archive_read(vanilla, i, &error) : NULL;
        if (bytes)
            sc_archive_add(archive, path + strlen(folder), bytes->str, bytes->len);
    }
    if (sc_archive_count(archive) > 0)
        sc_packs_add_saved(self->packs, g_steal_pointer(&archive), false, &error);
    if (sc_failed(&error))
        add_text(self->findings, &self->findings->unreadable,
                 g_strdup_printf("the experiment %s (%s)", name, error.message));
}

static void append_name(GString *names, const char *name) {
    g_string_append(g_string_append(names, names->len ? ", " : ""), name);
}

// Returns the name in an element of a list of packs, or NULL if it has come before.
static const char *take_name(const chooser *self, const sc_nbt *element) {
    bool is_new = element->type == SC_NBT_STRING && g_hash_table_size(self->listed) < MAX_LISTED &&
                  g_hash_table_add(self->listed, g_strdup(element->text));
    return is_new ? element->text : NULL;
}

static void add_enabled(const chooser *self, const sc_nbt *enabled) {
    bool is_under_vanilla = false;
    SC_NBT_EACH (element, enabled) {
        is_under_vanilla |= element->type == SC_NBT_STRING && strcmp(element->text, "vanilla") == 0;
    }
    SC_NBT_EACH (element, enabled) {
        const char *name = take_name(self, element);
        if (!name)
            continue;
        if (strcmp(name, "vanilla") == 0) {
            is_under_vanilla = false;
        } else if (is_experiments_pack(name)) {
            add_experiment(self->findings, name);
            add_experiments_pack(self, name);
        } else if (!g_str_has_prefix(name, SC_FILE_PACK_PREFIX)) {
            append_name(self->of_mods, name);
        } else if (!add_file_pack(self, name + strlen(SC_FILE_PACK_PREFIX), is_under_vanilla)) {
            append_name(self->missing, name + strlen(SC_FILE_PACK_PREFIX));
        }
    }
}

// The game enables each pack that is new in the folder, in order of name.
static void add_unlisted(const chooser *self) {
    g_autoptr(GPtrArray) unlisted = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *names = sc_save_file_names(self->files);
    for (guint i = first_from(names, SC_PACKS_FOLDER);
         i < names->len && g_str_has_prefix(names->pdata[i], SC_PACKS_FOLDER); i++) {
        const char *rest = (char *)names->pdata[i] + strlen(SC_PACKS_FOLDER);
        g_autofree char *file = g_strndup(rest, strcspn(rest, "/"));
        if (g_hash_table_add(self->listed, g_strconcat(SC_FILE_PACK_PREFIX, file, NULL)))
            g_ptr_array_add(unlisted, g_steal_pointer(&file));
    }
    sc_sort_texts(unlisted);
    for (guint i = 0; i < unlisted->len && i < MAX_LISTED; i++)
        add_file_pack(self, unlisted->pdata[i], false);
}

void sc_add_save_packs(sc_packs *packs, const sc_save_files *files, const sc_nbt *level,
                       sc_pack_findings *findings) {
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) missing = g_string_new("");
    g_autoptr(GString) of_mods = g_string_new("");
    chooser self = {packs, files, findings, listed, missing, of_mods};
    SC_NBT_EACH (flag, sc_nbt_child(level, "enabled_features")) {
        if (flag->type == SC_NBT_STRING)
            add_experiment(findings, flag->text);
    }
    const sc_nbt *lists = sc_nbt_child(level, "DataPacks");
    add_enabled(&self, sc_nbt_child(lists, "Enabled"));
    SC_NBT_EACH (element, sc_nbt_child(lists, "Disabled")) {
        take_name(&self, element);
    }
    add_unlisted(&self);
    if (missing->len > 0)
        add_text(findings, &findings->notes,
                 g_strdup_printf("the save enables data packs that it lacks, which were left out, "
                                 "as in the game: %s",
                                 missing->str));
    if (of_mods->len > 0)
        add_text(findings, &findings->notes,
                 g_strdup_printf("the save enables data packs of mods, which were left out, as in "
                                 "the game without those mods: %s",
                                 of_mods->str));
}
