// Reads the files of a save. save_listing.c finds them, and save_layout.c knows the layouts.
#include "corpus/anvil/files/save_files.h"

#include "corpus/anvil/files/save_listing.h"
#include "corpus/anvil/files/save_zip.h"
#include "corpus/files.h"
#include "sim/base/list.h"

// How much of a zip is kept unpacked. A folder's files are mapped, which takes no memory of ours.
enum { MAX_KEPT_BYTES = 128 << 20, MAX_KEPT_FILES = 512 };

// What reading changes.
typedef struct {
    GMutex lock;      // also guards the zip
    GHashTable *kept; // from an sc_listed_file to its GBytes
    GQueue recent;    // the files of a zip that are kept, the last to be read first
    size_t kept_bytes;
} reader;

struct sc_save_files {
    sc_save_listing listing;
    GPtrArray *names;
    char *working_folder; // at the time of opening, since a program may change it later
    reader *reader;
};

sc_save_files *sc_save_files_open(const char *path, sc_error *error) {
    g_autoptr(sc_save_files) files = g_new0(sc_save_files, 1);
    files->names = g_ptr_array_new();
    files->working_folder = g_get_current_dir();
    files->reader = g_new0(reader, 1);
    g_mutex_init(&files->reader->lock);
    files->reader->kept = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    if (!sc_save_list(&files->listing, path, error))
        return NULL;
    GHashTableIter names;
    g_hash_table_iter_init(&names, files->listing.files);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
        g_ptr_array_add(files->names, name);
    sc_sort_texts(files->names);
    return g_steal_pointer(&files);
}

void sc_save_files_free(sc_save_files *files) {
    if (!files)
        return;
    g_queue_clear(&files->reader->recent);
    g_hash_table_unref(files->reader->kept);
    g_mutex_clear(&files->reader->lock);
    g_free(files->reader);
    g_free(files->working_folder);
    g_ptr_array_unref(files->names);
    sc_save_listing_clear(&files->listing);
    g_free(files);
}

const GPtrArray *sc_save_paths(const sc_save_files *files) {
    return files->listing.paths;
}

const GPtrArray *sc_save_file_names(const sc_save_files *files) {
    return files->names;
}

// Takes the folders that hold a file or a folder out of a set.
static void remove_parents(GHashTable *folders, GHashTable *children) {
    GHashTableIter names;
    g_hash_table_iter_init(&names, children);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        const char *slash = g_strrstr_len(name, (gssize)strlen(name) - 1, "/");
        g_autofree char *parent =
            slash ? g_strndup(name, (size_t)(slash + 1 - (char *)name)) : NULL;
        if (parent)
            g_hash_table_remove(folders, parent);
    }
}

GPtrArray *sc_save_empty_folders(const sc_save_files *files) {
    g_autoptr(GHashTable) empty = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter names;
    g_hash_table_iter_init(&names, files->listing.folders);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
        g_hash_table_add(empty, name);
    remove_parents(empty, files->listing.files);
    remove_parents(empty, files->listing.folders);
    GPtrArray *list = g_ptr_array_new();
    g_hash_table_iter_init(&names, empty);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
        g_ptr_array_add(list, name);
    return list;
}

static sc_listed_file *find(const sc_save_files *files, const char *name) {
    return g_hash_table_lookup(files->listing.files, name);
}

bool sc_save_has_file(const sc_save_files *files, const char *name) {
    return find(files, name) != NULL;
}

bool sc_save_has_folder(const sc_save_files *files, const char *name) {
    return g_hash_table_contains(files->listing.folders, name);
}

char *sc_save_file_path(const sc_save_files *files, const char *name) {
    const sc_listed_file *file = find(files, name);
    return file ? g_strdup(file->path) : g_strconcat(files->listing.root, name, NULL);
}

static GBytes *map(const sc_save_files *files, const sc_listed_file *file, sc_error *error) {
    g_autofree char *working_folder = g_get_current_dir();
    bool is_reachable =
        g_path_is_absolute(file->path) || strcmp(working_folder, files->working_folder) == 0;
    g_autofree char *path = is_reachable
                                ? g_strdup(file->path)
                                : g_build_filename(files->working_folder, file->path, NULL);
    g_autoptr(GMappedFile) mapped = sc_map_file(path, error);
    if (!mapped)
        return NULL;
    // An empty file has no mapping, but its bytes must not be NULL.
    return g_mapped_file_get_length(mapped) > 0 ? g_mapped_file_get_bytes(mapped)
                                                : g_bytes_new_static("", 0);
}

// The caller holds the lock.
static GBytes *load(const sc_save_files *files, const sc_listed_file *file, size_t most,
                    sc_error *error) {
    if (!files->listing.zip)
        return map(files, file, error);
    sc_error cause = {0};
    GBytes *bytes = sc_save_zip_read(files->listing.zip, file->zip_index, most, &cause);
    if (!bytes)
        sc_fail(error, "%s: %s", file->path, cause.message);
    return bytes;
}

static GBytes *read_up_to(const sc_save_files *files, const char *name, size_t most,
                          sc_error *error) {
    const sc_listed_file *file = find(files, name);
    g_mutex_lock(&files->reader->lock);
    GBytes *bytes = file ? load(files, file, most, error) : NULL;
    g_mutex_unlock(&files->reader->lock);
    return bytes;
}

GBytes *sc_save_file_read(const sc_save_files *files, const char *name, sc_error *error) {
    return read_up_to(files, name, SIZE_MAX, error);
}

// Marks a file of a zip as the last to be read, and drops the oldest while too much is kept.
static void note_read(reader *self, sc_listed_file *file, size_t size) {
    if (!g_queue_remove(&self->recent, file))
        self->kept_bytes += size;
    g_queue_push_head(&self->recent, file);
    while (self->recent.length > 1 &&
           (self->kept_bytes > MAX_KEPT_BYTES || self->recent.length > MAX_KEPT_FILES)) {
        void *oldest = g_queue_pop_tail(&self->recent);
        self->kept_bytes -= g_bytes_get_size(g_hash_table_lookup(self->kept, oldest));
        g_hash_table_remove(self->kept, oldest);
    }
}

GBytes *sc_save_file_read_often(const sc_save_files *files, const char *name, sc_error *error) {
    sc_listed_file *file = find(files, name);
    g_mutex_lock(&files->reader->lock);
    GBytes *bytes = g_hash_table_lookup(files->reader->kept, file);
    if (!bytes && file && (bytes = load(files, file, SIZE_MAX, error)))
        g_hash_table_insert(files->reader->kept, file, bytes);
    if (bytes && files->listing.zip)
        note_read(files->reader, file, g_bytes_get_size(bytes));
    if (bytes)
        g_bytes_ref(bytes);
    g_mutex_unlock(&files->reader->lock);
    return bytes;
}

GBytes *sc_save_file_read_start(const sc_save_files *files, const char *name, size_t size,
                                sc_error *error) {
    if (files->listing.zip)
        return read_up_to(files, name, size, error);
    g_autoptr(GBytes) whole = sc_save_file_read_often(files, name, error);
    return whole ? g_bytes_new_from_bytes(whole, 0, MIN(size, g_bytes_get_size(whole))) : NULL;
}
