// The target for a save's settings, saved data and players.
#include "tests/fuzz/targets.h"

#include "corpus/anvil/settings/dat_file.h"
#include "corpus/files.h"
#include "replay/simulation/saves/saved_world.h"
#include "sim/data/snbt.h"

enum { MAX_FILES = 16 };

static void write_dat(const fuzz_fixture *fixture, const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzDIM0123456789_-/");
    g_autofree char *name = g_strdup_printf("save/%.*s.dat", (int)length, text);
    sc_arena arena = {0};
    const char *snbt = text + length + strspn(text + length, " \n");
    const sc_nbt *root = sc_snbt_read(&arena, &snbt, &(sc_error){0});
    if (root && root->type == SC_NBT_COMPOUND) {
        g_autoptr(GBytes) bytes = sc_dat_bytes(root);
        g_free(fuzz_file(fixture, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
    }
    sc_arena_free(&arena);
}

// Each file is SNBT, after a line "@@@@ NAME" that leaves out the ".dat".
void fuzz_run_save(const char *path, const char *text, sc_error *error) {
    sc_simulation_options options = sc_default_simulation_options();
    options.world = SC_WORLD_SAVE;
    options.save_path = path;
    options.threads = 1;
    options.view_distance = options.simulation_distance = SC_MIN_DISTANCE;
    options.allows_unsupported = true;
    g_autoptr(sc_simulation) simulation = sc_simulation_create(&options, error);
    if (!simulation)
        return;
    sc_simulation_run(simulation, NULL, "scoreboard objectives add a dummy", NULL, &(sc_error){0});
    if (strstr(text, "Pos"))
        sc_simulation_apply(simulation, "{\"join\": \"Ann\"}", &(sc_error){0});
    GHashTable *changed =
        sc_simulation_step(simulation, 1, error) ? sc_saved_world_files(simulation, error) : NULL;
    if (changed)
        g_hash_table_unref(changed);
}

void fuzz_save(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *folder = g_build_filename(fixture->folder, "save", NULL);
    sc_remove_tree(folder);
    g_auto(GStrv) files = g_strsplit(input->str, "@@@@ ", MAX_FILES);
    for (char **file = files; *file; file++)
        write_dat(fixture, *file);
    fuzz_run_save(folder, input->str, error);
}
