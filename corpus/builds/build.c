// Opens the file of a build and hands it to the reader of its format. Java's four formats are NBT,
// either binary or as text (SNBT) and perhaps gzipped, and are told apart by the keys of the root
// compound. Bedrock's is told from them by its byte order.
#include "corpus/bedrock/mcstructure.h"
#include "corpus/builds/stored_build.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/data/snbt.h"

void sc_build_add_loss(sc_build *build, sc_pos pos, const char *format, ...) {
    enum { MAX_LOSSES = 1024 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < build->losses.count; i++)
        if (strcmp(build->losses.items[i].what, what) == 0)
            return;
    if (build->losses.count < MAX_LOSSES)
        SC_PUSH_IN(&build->arena, build->losses,
                   (sc_build_loss){pos, sc_arena_text(&build->arena, what)});
}

// Parses the file as SNBT. An error gives the line at which parsing stopped.
static sc_nbt *read_text(sc_build *build, sc_error *error) {
    const char *start = sc_lines_of(build->bytes->str, build->bytes->len).next, *next = start;
    sc_nbt *root = sc_snbt_read(&build->arena, &next, error);
    if (root)
        next += strspn(next, " \t\r\n");
    if (root && next != build->bytes->str + build->bytes->len)
        sc_fail(error, "there is more text after the structure");
    int line = 1;
    for (const char *each = start; each < next; each++)
        if (*each == '\n')
            line++;
    if (sc_failed(error))
        sc_fail_within(error, "line %d", line);
    return sc_failed(error) ? NULL : root;
}

static void read_java(sc_build *build, sc_nbt *root, sc_error *error) {
    // Version 3 of the Sponge format wraps everything in this compound.
    if (sc_nbt_get(root, "Schematic", SC_NBT_COMPOUND))
        root = sc_nbt_child_to_edit(root, "Schematic");
    g_auto(sc_stored_build) stored = {.build = build, .error = error};
    if (sc_nbt_child(root, "Regions"))
        sc_read_litematic(&stored, root);
    else if (sc_nbt_get(root, "Blocks", SC_NBT_BYTE_ARRAY))
        sc_read_mcedit(&stored, root);
    else if (sc_nbt_child(root, "Width"))
        sc_read_schem(&stored, root);
    else if (sc_nbt_child(root, "size"))
        sc_read_structure(&stored, root);
    else
        sc_fail(error, "not a structure, a .litematic, a .schem, a .schematic or a .mcstructure");
    if (!sc_failed(error))
        sc_upgrade_build(&stored);
}

static void read_any(sc_build *build, sc_error *error) {
    // These two bytes are the magic number of gzip.
    if (sc_is_gzip(build->bytes->str, build->bytes->len)) {
        GString *unpacked =
            sc_decompress(SC_GZIP, build->bytes->str, build->bytes->len, SC_MAX_CHUNK_BYTES, error);
        if (!unpacked)
            return;
        g_string_free(build->bytes, true);
        build->bytes = unpacked;
    }
    if (sc_is_mcstructure(build->bytes)) {
        sc_read_mcstructure(build, error);
        return;
    }
    // Binary NBT starts with the type of a compound, 10, which is also a line break. What tells it
    // from text is the next byte: the high byte of the root name's length, which is 0.
    bool is_binary = build->bytes->len > 2 && build->bytes->str[0] == SC_NBT_COMPOUND &&
                     build->bytes->str[1] == 0;
    read_java(build,
              is_binary ? sc_nbt_read(&build->arena, build->bytes, error) : read_text(build, error),
              error);
}

sc_build *sc_build_of_bytes(GString *bytes, const char *name, sc_error *error) {
    g_autoptr(sc_build) build = g_new0(sc_build, 1);
    SC_OWN(&build->arena, build->blocks);
    SC_OWN(&build->arena, build->boxes);
    SC_OWN(&build->arena, build->entities);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        SC_OWN(&build->arena, build->ticks[kind]);
    build->bytes = bytes;
    read_any(build, error);
    if (build->caveat) {
        g_autofree char *caveat = g_strdup_printf("%s: %s", name, build->caveat);
        build->caveat = sc_arena_text(&build->arena, caveat);
    }
    if (!sc_failed(error))
        return g_steal_pointer(&build);
    sc_fail_within(error, "%s", name);
    return NULL;
}

sc_build *sc_build_read(const char *path, sc_error *error) {
    GString *bytes = sc_read_file(path, SC_MAX_CHUNK_BYTES, error);
    return bytes ? sc_build_of_bytes(bytes, path, error) : NULL;
}

void sc_build_free(sc_build *build) {
    if (!build)
        return;
    if (build->bytes)
        g_string_free(build->bytes, true);
    sc_arena_free(&build->arena);
    g_free(build);
}
