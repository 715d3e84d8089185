// Applies the rules that output.h lists. unfinished.c does the writing and the renaming.
//
// An output has one of two forms. An ordinary one has a resolved `path`, and is written beside that
// and renamed. A direct one, such as a pipe, a terminal or standard output, has no `path`, and its
// bytes go straight to the stream.
#include "corpus/output/output.h"

#include "corpus/files.h"
#include "corpus/output/paths.h"
#include "corpus/output/unfinished.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file can have many paths, so both tables are keyed by device and inode (see key_of). The value
// is the name of the input that the entry protects, for messages.
struct sc_output_rules {
    bool may_overwrite;
    GHashTable *irreplaceable;     // Each input, and every folder above it.
    GHashTable *no_outputs_inside; // The inputs that no output may lie inside.
    GPtrArray *claimed;            // The outputs that have not been freed.
};

struct sc_output {
    sc_output_rules *rules;
    const sc_output_kind *kind;
    char *name, *path; // As the user gave it, and as it was resolved.
    bool makes_folders;
    sc_unfinished unfinished; // A direct output uses only its stream.

    // The rest is only for a direct output.
    struct stat device;
    int descriptor; // Its own copy of standard output or standard error, and otherwise -1.
    bool is_standard_output;
};

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(int descriptor, const struct stat *status) {
    struct stat open_one;
    return fstat(descriptor, &open_one) == 0 && is_same(&open_one, status);
}

static char *key_of(const struct stat *status) {
    return g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64)status->st_dev,
                           (guint64)status->st_ino);
}

// Returns the name that a table has for the file at `path`, or NULL if it has none or there is no
// such file.
static const char *find_in(GHashTable *table, const char *path) {
    struct stat status;
    g_autofree char *key = stat(path, &status) == 0 ? key_of(&status) : NULL;
    return key ? g_hash_table_lookup(table, key) : NULL;
}

static void add_to(GHashTable *table, const char *path, const char *name) {
    struct stat status;
    if (stat(path, &status) == 0)
        g_hash_table_insert(table, key_of(&status), g_strdup(name));
}

// Cuts a resolved path down to that of its folder, in place. Returns false if it is the root
// already.
static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash[1])
        return false;
    if (slash == path)
        slash[1] = '\0'; // The root keeps its slash.
    else
        slash[0] = '\0';
    return true;
}

// Replacing a folder would destroy what is in it, so every folder above the path is protected too.
static void protect_path(sc_output_rules *rules, const char *name, const char *path,
                         bool may_hold_outputs) {
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    if (!real)
        return;
    if (!may_hold_outputs)
        add_to(rules->no_outputs_inside, real, name);
    do {
        add_to(rules->irreplaceable, real, name);
    } while (go_up(real));
}

sc_output_rules *sc_output_rules_create(bool may_overwrite) {
    sc_output_rules *rules = g_new(sc_output_rules, 1);
    *rules = (sc_output_rules){
        may_overwrite, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), g_ptr_array_new()};
    if (g_file_test("/proc/self/fd/0", G_FILE_TEST_IS_REGULAR))
        protect_path(rules, "the file on standard input", "/proc/self/fd/0", false);
    return rules;
}

void sc_output_rules_free(sc_output_rules *rules) {
    if (!rules)
        return;
    g_assert(rules->claimed->len == 0);
    g_hash_table_unref(rules->irreplaceable);
    g_hash_table_unref(rules->no_outputs_inside);
    g_ptr_array_unref(rules->claimed);
    g_free(rules);
}

// A save may be named by its level.dat, and then its whole folder is the input.
void sc_output_rules_add_input(sc_output_rules *rules, const char *path) {
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    g_autofree char *save = g_strcmp0(name, "level.dat") == 0 ? g_path_get_dirname(path) : NULL;
    protect_path(rules, path, save ? save : path, false);
}

void sc_output_rules_protect(sc_output_rules *rules, const char *path) {
    protect_path(rules, path, path, true);
}

// Fails if the output would replace an input or the current folder, or lies inside an input.
static bool respects_inputs(const sc_output *output, sc_error *error) {
    if (sc_path_within(".", output->path))
        return sc_fail(error, "%s: the current folder, or one above it, is never replaced",
                       output->name);
    const char *input = find_in(output->rules->irreplaceable, output->path);
    if (input)
        return sc_fail(error, "%s: is an input, and the output %s would replace it", input,
                       output->name);
    g_autofree char *folder = g_strdup(output->path);
    while (!input && go_up(folder))
        input = find_in(output->rules->no_outputs_inside, folder);
    if (input)
        return sc_fail(error, "%s is inside %s, which is an input", output->name, input);
    return true;
}

// Returns whether it is an empty folder or an empty file.
static bool holds_nothing(const char *path, const struct stat *status) {
    g_autoptr(GDir) folder = S_ISDIR(status->st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    return folder ? !g_dir_read_name(folder) : S_ISREG(status->st_mode) && status->st_size == 0;
}

// Returns whether the output may take the place of what is at `path`. It may if nothing or
// something empty is there, or an earlier output of the same kind when overwriting is allowed.
static bool may_replace(const void *context, const char *path, sc_error *error) {
    const sc_output *output = context;
    const sc_output_kind *kind = output->kind;
    struct stat status;
    if (lstat(path, &status) != 0) {
        if (errno == ENOENT)
            return true;
        return sc_fail_errno(error, output->name);
    }
    if (kind->is_folder ? !S_ISDIR(status.st_mode) : !S_ISREG(status.st_mode))
        return sc_fail(error, "%s: exists, and is not a %s", output->name,
                       kind->is_folder ? "folder" : "file");
    if (holds_nothing(path, &status))
        return true;
    if (!sc_is_of_kind(path, kind))
        return sc_fail(error, "%s: exists, and is not %s, so it is never replaced", output->name,
                       kind->name);
    if (!output->rules->may_overwrite)
        return sc_fail(error, "%s: %s is there; pass --overwrite to replace it", output->name,
                       kind->name);
    return true;
}

// Fails if two outputs are the same, or if one lies inside the other. Any number may go to
// /dev/null.
static bool is_apart(const sc_output *output, const sc_output *other, sc_error *error) {
    bool are_files = output->path && other->path;
    bool is_inside = are_files && sc_path_within(output->path, other->path),
         is_around = are_files && sc_path_within(other->path, output->path);
    bool shares_stream = !output->path && !other->path &&
                         is_same(&output->device, &other->device) &&
                         !sc_same_file(output->name, "/dev/null");
    if (shares_stream || (is_inside && is_around))
        return sc_fail(error, "%s is named for two outputs", output->name);
    if (!is_inside && !is_around)
        return true;
    const sc_output *inner = is_inside ? output : other, *outer = is_inside ? other : output;
    return sc_fail(error, "%s is inside %s, which is replaced whole", inner->name, outer->name);
}

// Returns whether the output is a direct one, and if so sets it up as that. For standard output and
// standard error it copies the descriptor, because opening /dev/stdout again would truncate a file
// that the shell has redirected it to.
static bool find_stream(sc_output *output) {
    bool is_dash = strcmp(output->name, "-") == 0;
    struct stat *status = &output->device;
    int result = is_dash ? fstat(STDOUT_FILENO, status) : stat(output->name, status);
    if (result != 0)
        return false;
    if (!is_dash && sc_same_file(output->name, "/dev/null"))
        return true;
    output->is_standard_output = is_open_as(STDOUT_FILENO, status);
    if (output->is_standard_output || is_open_as(STDERR_FILENO, status))
        output->descriptor =
            fcntl(output->is_standard_output ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    return output->descriptor >= 0 || S_ISFIFO(status->st_mode) || S_ISCHR(status->st_mode);
}

// Checks a direct output. A terminal may be both an input and an output, but a file or a pipe may
// not.
static bool check_stream(const sc_output *output, sc_error *error) {
    const struct stat *device = &output->device;
    if (output->kind->is_folder)
        return sc_fail(error, "%s: %s is a folder, so it cannot go to a pipe or a device",
                       output->name, output->kind->name);
    g_autofree char *key = key_of(device);
    bool is_input = is_open_as(STDIN_FILENO, device) ||
                    g_hash_table_contains(output->rules->irreplaceable, key);
    if (is_input && (S_ISREG(device->st_mode) || S_ISFIFO(device->st_mode)))
        return sc_fail(error, "%s: is an input, and cannot be an output too", output->name);
    return true;
}

// Resolves and checks the path of an ordinary output. Its folder is tested for writing here, so
// that a long job does not fail only at its end.
static bool find_path(sc_output *output, sc_error *error) {
    if (!output->kind->is_folder && g_str_has_suffix(output->name, "/"))
        return sc_fail(error, "%s: names a folder, and %s is a file", output->name,
                       output->kind->name);
    output->path = sc_resolve_path(output->name, output->makes_folders, error);
    if (!output->path || !respects_inputs(output, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(output->path);
    if (access(folder, W_OK | X_OK) == 0 || (errno == ENOENT && output->makes_folders))
        return true;
    return sc_fail_errno(error, output->name);
}

static sc_output *claim(sc_output_rules *rules, const char *path, bool makes_folders,
                        const sc_output_kind *kind, sc_error *error) {
    if (sc_failed(error))
        return NULL;
    g_autoptr(sc_output) output = g_new(sc_output, 1);
    *output =
        (sc_output){rules, kind, g_strdup(path), .makes_folders = makes_folders, .descriptor = -1};
    bool is_direct = find_stream(output);
    bool is_allowed = is_direct ? check_stream(output, error) : find_path(output, error);
    if (!is_allowed)
        return NULL;
    for (guint i = 0; i < rules->claimed->len; i++)
        if (!is_apart(output, rules->claimed->pdata[i], error))
            return NULL;
    if (output->path && !may_replace(output, output->path, error))
        return NULL;
    g_ptr_array_add(rules->claimed, output);
    return g_steal_pointer(&output);
}

sc_output *sc_output_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                           sc_error *error) {
    return claim(rules, path, false, kind, error);
}

sc_output *sc_output_claim_in(sc_output_rules *rules, const char *folder, const char *name,
                              const sc_output_kind *kind, sc_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return claim(rules, path, true, kind, error);
}

void sc_output_free(sc_output *output) {
    if (!output)
        return;
    g_ptr_array_remove(output->rules->claimed, output);
    sc_unfinished_discard(&output->unfinished);
    if (output->descriptor >= 0)
        close(output->descriptor);
    g_free(output->name);
    g_free(output->path);
    g_free(output);
}

const char *sc_output_name(const sc_output *output) {
    return output->name;
}

const char *sc_output_path(const sc_output *output) {
    return output->path;
}

bool sc_output_rules_have_standard_output(const sc_output_rules *rules) {
    for (guint i = 0; i < rules->claimed->len; i++)
        if (((const sc_output *)rules->claimed->pdata[i])->is_standard_output)
            return true;
    return false;
}

static bool start_unfinished(sc_output *output, sc_error *error) {
    g_autofree char *folder = g_path_get_dirname(output->path);
    bool has_folder = !output->makes_folders || g_mkdir_with_parents(folder, 0777) == 0;
    if (!has_folder ||
        !sc_unfinished_start(&output->unfinished, output->path, output->kind->is_folder))
        return sc_fail_errno(error, output->name);
    return true;
}

FILE *sc_output_open(sc_output *output, sc_error *error) {
    if (sc_failed(error))
        return NULL;
    if (output->path)
        return start_unfinished(output, error) ? output->unfinished.stream : NULL;
    // Without O_CREAT and O_TRUNC, this harms nothing even if the pipe has gone meanwhile.
    int descriptor = output->descriptor >= 0 ? output->descriptor
                                             : open(output->name, O_WRONLY | O_APPEND | O_CLOEXEC);
    output->descriptor = -1;
    if (descriptor >= 0)
        output->unfinished.stream = fdopen(descriptor, "wb");
    if (descriptor < 0 || !output->unfinished.stream)
        sc_fail_errno(error, output->name);
    return output->unfinished.stream;
}

const char *sc_output_open_folder(sc_output *output, sc_error *error) {
    return !sc_failed(error) && start_unfinished(output, error) ? output->unfinished.path : NULL;
}

bool sc_output_commit(sc_output *output, sc_error *error) {
    if (sc_failed(error))
        return false;
    if (!output->path) {
        if (!sc_unfinished_close(&output->unfinished))
            return sc_fail_errno(error, output->name);
        return true;
    }
    if (!sc_unfinished_finish(&output->unfinished, output->path))
        return sc_fail_errno(error, output->name);
    sc_destination target = {output->path, output->name, may_replace, output};
    if (respects_inputs(output, error) && sc_unfinished_move(&output->unfinished, target, error))
        return true;
    if (output->kind->cannot_be_made_again && output->unfinished.path) {
        // Taking the path away stops sc_output_free from removing the file.
        g_autofree char *kept = g_steal_pointer(&output->unfinished.path);
        sc_fail_within(error, "kept as %s", kept);
    }
    return false;
}

bool sc_output_write(sc_output *output, const void *bytes, size_t size, sc_error *error) {
    FILE *stream = sc_output_open(output, error);
    if (stream && size > 0)
        (void)fwrite(bytes, 1, size, stream);
    return sc_output_commit(output, error);
}

bool sc_output_copy(sc_output *output, const char *from, sc_error *error) {
    g_autoptr(GMappedFile) file = sc_map_file(from, error);
    return file && sc_output_write(output, g_mapped_file_get_contents(file),
                                   g_mapped_file_get_length(file), error);
}
