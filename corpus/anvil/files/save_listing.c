#include "corpus/anvil/files/save_listing.h"

#include "corpus/anvil/files/save_files.h"
#include "corpus/anvil/files/save_zip.h"
#include "corpus/anvil/region.h"
#include "corpus/files.h"

#include <glib/gstdio.h>

enum { MAX_FOLDER_DEPTH = 64, MAX_FILES = 1 << 24 };

// A listing that is being filled.
typedef struct {
    sc_save_listing *listing;
    sc_error *error;
    const char *zip_path;
    const GPtrArray *entries; // of the zip, or NULL
    // The files that are being added get this before their names. If they are in a Bukkit server's
    // world for one dimension, it is that dimension's folder, which that world has too.
    const char *prefix;
    bool is_bukkits;
    GStatBuf parents[MAX_FOLDER_DEPTH];
} lister;

static void add_folders_of(sc_save_listing *listing, const char *name) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        g_hash_table_add(listing->folders, g_strndup(name, (size_t)(slash + 1 - name)));
}

// Adds a file, or a folder if `inner` ends with "/". `inner` is its path within what is listed.
static void add(lister *self, const char *inner, const char *path, zip_uint64_t zip_index) {
    sc_save_listing *listing = self->listing;
    bool keeps_name = self->is_bukkits && g_str_has_prefix(inner, self->prefix) &&
                      !g_hash_table_contains(listing->files, inner);
    const char *rest = self->is_bukkits ? SC_BUKKIT_FOLDER : "";
    g_autofree char *name =
        keeps_name ? g_strdup(inner) : g_strconcat(self->prefix, rest, inner, NULL);
    add_folders_of(listing, name);
    if (g_str_has_suffix(inner, "/"))
        return;
    sc_listed_file *file = g_new(sc_listed_file, 1);
    *file = (sc_listed_file){sc_arena_text(&listing->arena, path), zip_index};
    if (!g_hash_table_insert(listing->files, g_steal_pointer(&name), file))
        sc_fail(self->error, "%s: is there twice", path);
    if (g_hash_table_size(listing->files) > MAX_FILES)
        sc_fail(self->error, "%s: has more than %d files", listing->root, MAX_FILES);
}

// Returns whether a link leads back to a folder that is being listed.
static bool is_loop(const lister *self, int depth) {
    for (int i = 0; i < depth; i++)
        if (self->parents[i].st_dev == self->parents[depth].st_dev &&
            self->parents[i].st_ino == self->parents[depth].st_ino)
            return true;
    return false;
}

static bool may_hold_chunks(const char *inner) {
    return g_regex_match_simple("^((DIM-?1/)?(region/|entities/)?|dimensions/.*)$", inner,
                                G_REGEX_RAW, 0);
}

static void add_tree(lister *self, const char *path, const char *inner, int depth) {
    if (depth == MAX_FOLDER_DEPTH) {
        sc_fail(self->error, "%s: folders nested deeper than %d", path, MAX_FOLDER_DEPTH);
        return;
    }
    if (g_stat(path, &self->parents[depth]) != 0 || is_loop(self, depth))
        return;
    // Any other such folder stops only what needs it, as a file that cannot be read does.
    if (!sc_check_listable(path, may_hold_chunks(inner) ? self->error : &(sc_error){0})) {
        g_autofree char *name = g_strndup(inner, MAX(strlen(inner), 1) - 1);
        add(self, name, path, 0);
        return;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && !sc_failed(self->error) && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        sc_chunk_pos region;
        bool is_folder =
            g_file_test(child, G_FILE_TEST_IS_DIR) && !sc_region_of_name(name, &region);
        g_autofree char *longer = g_strconcat(inner, name, is_folder ? "/" : "", NULL);
        add(self, longer, child, 0);
        if (is_folder)
            add_tree(self, child, longer, depth + 1);
    }
}

// Adds all that is in a folder, which in a zip is empty or ends with "/".
static void add_all(lister *self, const char *folder) {
    if (!self->entries) {
        g_ptr_array_add(self->listing->paths, g_strdup(folder));
        add_tree(self, folder, "", 0);
        return;
    }
    for (guint i = 0; i < self->entries->len; i++) {
        const char *entry = self->entries->pdata[i];
        if (!g_str_has_prefix(entry, folder) || !entry[strlen(folder)])
            continue;
        g_autofree char *path = g_strconcat(self->zip_path, ": ", entry, NULL);
        add(self, entry + strlen(folder), path, i);
    }
}

static bool holds_regions(const char *folder) {
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    sc_chunk_pos region;
    for (guint i = 0; i < names->len; i++)
        if (sc_region_of_name(names->pdata[i], &region))
            return true;
    return false;
}

// Returns whether a folder of the zip, or else of the disk, has a dimension's folder `inner`.
static bool has_dimension(const lister *self, const char *folder, const char *inner) {
    g_autofree char *path = g_build_filename(folder, inner, NULL);
    for (guint i = 0; self->entries && i < self->entries->len; i++)
        if (g_str_has_prefix(self->entries->pdata[i], path))
            return true;
    return !self->entries && g_file_test(path, G_FILE_TEST_IS_DIR);
}

// If `other` is the world in which Bukkit keeps one dimension of `world`, returns that dimension's
// folder within it. Its name is the world's with _nether, _the_end or _NAMESPACE_NAME after it.
static char *bukkit_dimension(const lister *self, const char *world, const char *other) {
    static const struct {
        const char *suffix, *folder;
    } known[] = {{"nether", "DIM-1/"},
                 {"nether", "dimensions/minecraft/the_nether/"},
                 {"the_end", "DIM1/"},
                 {"the_end", "dimensions/minecraft/the_end/"}};
    g_autofree char *name = g_path_get_basename(other);
    size_t length = strlen(world) - g_str_has_suffix(world, "/");
    if (strncmp(other, world, length) != 0 || other[length] != '_')
        return NULL;
    g_autofree char *suffix = g_strndup(other + length + 1, strcspn(other + length + 1, "/"));
    if (!g_str_has_suffix(name, suffix))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (strcmp(suffix, known[i].suffix) == 0 && has_dimension(self, other, known[i].folder))
            return g_strdup(known[i].folder);
    for (const char *gap = strchr(suffix, '_'); gap; gap = strchr(gap + 1, '_')) {
        g_autofree char *folder =
            g_strdup_printf("dimensions/%.*s/%s/", (int)(gap - suffix), suffix, gap + 1);
        if (gap > suffix && gap[1] && !strstr(folder, "/.") && has_dimension(self, other, folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static bool lists_regions_of(const sc_save_listing *listing, const char *dimension) {
    GHashTableIter names;
    g_hash_table_iter_init(&names, listing->files);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        const char *regions = g_strrstr(name, "region/r.");
        g_autofree char *folder =
            regions ? g_strndup(name, (size_t)(regions - (char *)name)) : NULL;
        g_autofree char *found = folder ? sc_dimension_of_folder(folder) : NULL;
        if (g_strcmp0(found, dimension) == 0)
            return true;
    }
    return false;
}

// Returns whether `other` is Bukkit's world for a dimension. Its files are added unless the world
// has that dimension's regions itself, as it does once it has been converted for the game.
static bool add_if_bukkits(lister *self, const char *world, const char *other) {
    g_autofree char *folder = bukkit_dimension(self, world, other);
    g_autofree char *dimension = folder ? sc_dimension_of_folder(folder) : NULL;
    if (dimension && !lists_regions_of(self->listing, dimension)) {
        self->prefix = sc_arena_text(&self->listing->arena, folder);
        self->is_bukkits = true;
        add_all(self, other);
    }
    return dimension != NULL;
}

static void list_zip(lister *self, const char *path) {
    enum { MAX_WORLDS = 256 };
    sc_save_listing *listing = self->listing;
    if (!(listing->zip = sc_save_zip_open(path, self->error)))
        return;
    g_autoptr(GPtrArray) entries = sc_save_zip_entries(listing->zip, self->error);
    g_autoptr(GPtrArray) worlds = entries ? sc_worlds_among(entries) : NULL;
    if (!worlds || worlds->len == 0 || worlds->len > MAX_WORLDS) {
        sc_fail(self->error, "holds %u worlds, and must hold one", worlds ? worlds->len : 0);
        sc_fail_within(self->error, "%s", path);
        return;
    }
    const char *world = worlds->pdata[0];
    g_autofree char *root = g_strconcat(path, ": ", world, NULL);
    listing->root = sc_arena_text(&listing->arena, root);
    g_ptr_array_add(listing->paths, g_strdup(path));
    self->zip_path = path;
    self->entries = entries;
    add_all(self, world);
    for (guint i = 1; i < worlds->len && !sc_failed(self->error); i++)
        if (!add_if_bukkits(self, world, worlds->pdata[i]))
            sc_fail(self->error, "%s: holds more than one world (%s and %s); unzip it and name one",
                    path, world, (char *)worlds->pdata[i]);
    self->entries = NULL;
}

// Returns whether it is the folder of a world or of a dimension, and not a bare folder of regions.
static bool is_world_folder(const char *folder) {
    static const struct {
        const char *name;
        bool must_hold_regions;
    } signs[] = {{"level.dat", false},  {"region", true}, {"entities", true},
                 {"dimensions", false}, {"DIM-1", false}, {"DIM1", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autofree char *path = g_build_filename(folder, signs[i].name, NULL);
        if (signs[i].must_hold_regions ? holds_regions(path)
                                       : g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

bool sc_is_save(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return is_world_folder(path) || holds_regions(path);
    g_autofree char *name = g_path_get_basename(path);
    sc_chunk_pos region;
    return strcmp(name, "level.dat") == 0 || sc_region_of_name(name, &region) ||
           sc_is_zipped_save(path);
}

// Tells where a dimension's folder that is given without its world belongs, from its name alone.
static const char *place_of_dimension(const char *folder) {
    g_autofree char *full = g_canonicalize_filename(folder, NULL);
    if (g_str_has_suffix(full, "/DIM-1") || g_str_has_suffix(full, "/minecraft/the_nether"))
        return "DIM-1/";
    if (g_str_has_suffix(full, "/DIM1") || g_str_has_suffix(full, "/minecraft/the_end"))
        return "DIM1/";
    return "";
}

static void list_world_folder(lister *self, const char *folder) {
    self->prefix = place_of_dimension(folder);
    add_all(self, folder);
    if (!g_hash_table_contains(self->listing->files, "level.dat"))
        return;
    g_autofree char *world = g_canonicalize_filename(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(world);
    g_autoptr(GPtrArray) names = sc_list_folder(parent);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *other = g_build_filename(parent, names->pdata[i], NULL);
        add_if_bukkits(self, world, other);
    }
}

// Lists the region files of a bare folder, or only the one called `only`, with the files of their
// large chunks.
static void list_regions(lister *self, const char *folder, const char *only) {
    g_autofree char *parent = g_build_filename(folder, "..", NULL);
    g_autofree char *prefix = g_strconcat(place_of_dimension(parent), "region/", NULL);
    self->prefix = sc_arena_text(&self->listing->arena, prefix);
    g_ptr_array_add(self->listing->paths, g_build_filename(folder, only, NULL));
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        sc_chunk_pos region;
        if (g_str_has_suffix(name, ".mcc") ||
            (only ? strcmp(name, only) == 0 : sc_region_of_name(name, &region)))
            add(self, name, path, 0);
    }
}

bool sc_save_list(sc_save_listing *listing, const char *path, sc_error *error) {
    listing->paths = g_ptr_array_new_with_free_func(g_free);
    listing->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    listing->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return sc_fail(error, "%s: no such file or folder", path);
    lister self = {.listing = listing, .error = error, .prefix = ""};
    bool is_file = !g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *root = g_build_filename(folder, "/", NULL);
    listing->root = sc_arena_text(&listing->arena, root);
    sc_chunk_pos region;
    if (is_file && sc_region_of_name(name, &region))
        list_regions(&self, folder, name);
    else if (is_file && strcmp(name, "level.dat") != 0)
        list_zip(&self, path);
    else if (is_world_folder(folder))
        list_world_folder(&self, folder);
    else if (sc_check_listable(folder, error))
        list_regions(&self, folder, NULL);
    return !sc_failed(error);
}

void sc_save_listing_clear(sc_save_listing *listing) {
    if (listing->zip)
        zip_discard(listing->zip);
    g_ptr_array_unref(listing->paths);
    g_hash_table_unref(listing->files);
    g_hash_table_unref(listing->folders);
    sc_arena_free(&listing->arena);
}
