// The parsers of worlds at rest, and of packs.
#include "tests/fuzz/targets.h"

#include "corpus/anvil/changes/poi.h"
#include "corpus/anvil/changes/tag_changes.h"
#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "goldens/check.h"
#include "goldens/compare/diff.h"
#include "sim/data/archive.h"
#include "sim/data/snbt.h"

#include <simctl/generate.h>

// Any tree may be a save's chunk of points of interest, or have a run's changes made to it.
static void edit_as_saved(const GString *input) {
    sc_arena arena = {0};
    sc_nbt *root = sc_nbt_read(&arena, input, &(sc_error){0});
    const sc_nbt *stored = sc_nbt_copy(&arena, root);
    g_autoptr(sc_chunk) chunk = sc_chunk_create((sc_chunk_pos){0, 0}, 0, 16);
    sc_chunk_set(chunk, 0, 0, 0, sc_default_state(SC_BLOCK_BELL));
    const sc_nbt *now = sc_poi_update(&arena, root, NULL, chunk);
    sc_tag_forms unchanged = {.stored = stored, .loaded = now, .now = now};
    g_assert(sc_nbt_equal(sc_with_changes(&arena, unchanged), stored));
    sc_with_changes(&arena, (sc_tag_forms){.stored = stored, .loaded = stored, .now = now});
    sc_arena_free(&arena);
}

// A chunk that is read must be written so that it reads again, with the same digest.
void fuzz_nbt(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    edit_as_saved(input);
    g_autoptr(sc_chunk) chunk = sc_chunk_from_nbt(input, (sc_chunk_pos){0, 0}, error);
    if (!chunk || !chunk->section_count)
        return;
    g_autoptr(GString) written = sc_chunk_to_nbt(chunk, true);
    g_autoptr(sc_chunk) again = sc_chunk_from_nbt(written, chunk->pos, error);
    g_assert_cmpstr(error->message, ==, "");
    g_autofree sc_digest *before = sc_digest_chunk(chunk, NULL);
    g_autofree sc_digest *after = sc_digest_chunk(again, NULL);
    for (int32_t i = 0; i < MIN(before->section_count, after->section_count); i++)
        g_assert(sc_hash_equal(sc_digest_hash(before, SC_LAYER_BLOCKS, i),
                               sc_digest_hash(after, SC_LAYER_BLOCKS, i)));
}

void fuzz_snbt(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    sc_arena arena = {0};
    const char *text = input->str;
    const sc_nbt *tag = sc_snbt_read(&arena, &text, error);
    g_autoptr(GString) written = g_string_new("");
    if (tag)
        sc_nbt_put_tree(written, "", sc_nbt_copy(&arena, tag), NULL);
    sc_arena_free(&arena);
}

static void diff_with_itself(const char *path, sc_error *error) {
    sc_report report = {0};
    sc_diff(path, path, &(sc_diff_options){.threads = 1}, &report, error);
    sc_report_clear(&report);
    g_autoptr(sc_source) source = sc_source_open(path, &(sc_error){0});
    for (size_t i = 0; source && i < source->entries.count; i++) {
        sc_digest *digest =
            sc_source_digest(source, &source->entries.items[i], NULL, &(sc_error){0});
        g_free(digest);
    }
}

void fuzz_region(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(fixture, "region/r.0.0.mca", input->str, input->len);
    g_autofree char *folder = g_path_get_dirname(path);
    diff_with_itself(folder, error);
}

static void put_frame(GString *out, const char *bytes, size_t size) {
    g_autoptr(GString) plain = g_string_new_len(bytes, (gssize)size);
    g_autoptr(GString) frame = sc_compress(SC_ZSTD, plain);
    sc_put_big_endian(out, frame->len, 8);
    sc_put_bytes(out, frame->str, frame->len);
}

// A checksum would refuse nearly every change to a frame. So an input with two marks is an index,
// a timeline and the chunks, and its frames are made here. Any other is the file itself.
void fuzz_corpus(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    const char *end = input->str + input->len, *first = memmem(input->str, input->len, "@@@@", 4),
               *second = first ? memmem(first + 4, (size_t)(end - first - 4), "@@@@", 4) : NULL,
               *rest = second ? second + 4 : input->str;
    g_autoptr(GString) file = g_string_new_len("SIMCTL\0C\0\0\0\1", second ? 12 : 0);
    if (second) {
        put_frame(file, input->str, (size_t)(first - input->str));
        put_frame(file, first + 4, (size_t)(second - first - 4));
    }
    g_string_append_len(file, rest, end - rest);
    g_autofree char *path = fuzz_file(fixture, "corpus", file->str, file->len);
    diff_with_itself(path, error);
}

void fuzz_zip(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(fixture, "pack.zip", input->str, input->len);
    if (sc_is_save(path)) {
        diff_with_itself(path, &(sc_error){0});
        fuzz_run_save(path, "", &(sc_error){0});
    }
    sc_archive *archive = sc_archive_open(path, error);
    if (!archive)
        return;
    for (size_t i = 0; i < sc_archive_count(archive); i++) {
        GString *bytes = sc_archive_read(archive, i, error);
        if (bytes)
            g_string_free(bytes, true);
    }
    sc_packs *packs = sc_packs_create(sc_default_game());
    sc_packs_add(packs, archive, &(sc_error){0});
    g_ptr_array_unref(sc_packs_list(packs, "worldgen/biome"));
    sc_packs_free(packs);
}

static bool drop_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    g_free(sc_digest_chunk(chunk, NULL));
    return true;
}

// Files that lie over the built-in pack, each after a line "@@@@ PATH".
void fuzz_pack(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *folder = g_build_filename(fixture->folder, "pack", NULL);
    sc_remove_tree(folder);
    g_auto(GStrv) files = g_strsplit(input->str, "@@@@ ", 16);
    for (char **file = files; *file; file++) {
        size_t length = strspn(*file, "abcdefghijklmnopqrstuvwxyz0123456789_./");
        g_autofree char *name = g_strdup_printf("pack/%.*s", (int)length, *file);
        if (length && !strstr(name, ".."))
            g_free(fuzz_file(fixture, name, *file + length, strlen(*file + length)));
    }
    sc_generator_options options = sc_default_generator_options();
    options.packs = (const char *[]){folder, NULL};
    options.preset = strstr(input->str, "world_preset/flat") ? "flat" : "normal";
    sc_generator *generator = sc_generator_create(&options, error);
    sc_job job = sc_default_job();
    job.threads = 1;
    job.sink = drop_chunk;
    job.order.kind = SC_ORDER_RASTER;
    job.status = strstr(input->str, "_feature/") || strstr(input->str, "/structure")
                     ? SC_STATUS_FEATURES
                     : SC_STATUS_CARVERS;
    if (generator) {
        sc_generate(generator, &job, error);
        sc_generator_free(generator);
    }
}

void fuzz_mapping(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(fixture, "mapping", input->str, input->len);
    g_autoptr(sc_bedrock_mapping) mapping =
        sc_bedrock_mapping_create((const char *[]){path, NULL}, error);
    if (!mapping)
        return;
    for (sc_state state = 0; state < 64; state++)
        sc_bedrock_block(mapping, NULL, state);
    sc_bedrock_biome(mapping, "minecraft:plains");
    sc_require_counterparts(mapping, error);
}

// With no pack, a file of hashes is read and its clusters are completed, but nothing is generated.
void fuzz_hashes(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(fixture, "hashes", input->str, input->len);
    sc_report report = {0};
    sc_check(path, &(sc_check_options){.packs = (const char *[]){NULL}, .threads = 1}, &report);
    sc_report_clear(&report);
}
