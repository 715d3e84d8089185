// Opens the file of a build and hands it to the reader of its format. Java's three formats are NBT,
// either binary or as text (SNBT) and perhaps gzipped, and are told apart by the keys of the root
// compound. Bedrock's is told from them by its byte order.
#include "corpus/bedrock/mcstructure.h"
#include "corpus/builds/build_formats.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/data/snbt.h"
#include "sim/data/state_nbt.h"

#include <simctl/version.h>

#include <stdlib.h>

sc_vec sc_build_point(const sc_nbt *tag, const char *what, sc_error *error) {
    static const char *const axis_names[] = {"x", "y", "z"};
    sc_vec point = {0};
    bool is_read = sc_nbt_numbers(tag, point.at, 3);
    for (int axis = 0; axis < 3; axis++) {
        const sc_nbt *field = NULL;
        if (tag && tag->type == SC_NBT_COMPOUND)
            field = sc_nbt_child(tag, axis_names[axis]);
        if (sc_nbt_is_number(field))
            point.at[axis] = sc_nbt_number(field);
        // The comparison is negated so that NaN fails it too.
        if (!(is_read || sc_nbt_is_number(field)) ||
            !(fabs(point.at[axis]) <= SC_MAX_BLOCK_COORDINATE)) {
            sc_fail(error, "%s: expected three coordinates", what);
            return (sc_vec){0};
        }
    }
    return point;
}

sc_pos sc_build_pos(const sc_nbt *tag, const char *what, sc_error *error) {
    return sc_pos_at(sc_build_point(tag, what, error));
}

bool sc_build_check_size(sc_pos size, sc_error *error) {
    if (MIN(size.x, MIN(size.y, size.z)) < 0 ||
        MAX(size.x, MAX(size.y, size.z)) > SC_MAX_BUILD_SIDE ||
        (double)size.x * size.y * size.z > SC_MAX_BUILD_VOLUME)
        sc_fail(error, "its size is %d by %d by %d; the limits are %d on a side and %d in all",
                size.x, size.y, size.z, SC_MAX_BUILD_SIDE, SC_MAX_BUILD_VOLUME);
    return !sc_failed(error);
}

sc_state *sc_build_palette(const sc_nbt *list, sc_error *error) {
    sc_state *states = g_new0(sc_state, (list ? list->count : 0) + 1), *next = states;
    SC_NBT_EACH (entry, list) {
        sc_state_from_nbt(entry, next++, error);
    }
    return states;
}

void sc_build_add_cell(sc_build *build, sc_block_box box, int64_t index, sc_state state,
                       sc_error *error) {
    if (state == SC_AIR)
        return;
    int64_t width = box.high.x - box.low.x + 1, length = box.high.z - box.low.z + 1;
    sc_pos pos = {(int32_t)(index % width), (int32_t)(index / width / length),
                  (int32_t)(index / width % length)};
    if (build->blocks.count == SC_MAX_BUILD_BLOCKS)
        sc_fail(error, "it has more than the limit of %d blocks", SC_MAX_BUILD_BLOCKS);
    else
        SC_PUSH(build->blocks, (sc_build_block){sc_pos_add(box.low, pos), state, NULL});
}

static int by_cell(const void *first, const void *second) {
    sc_pos a = ((const sc_build_block *)first)->pos, b = ((const sc_build_block *)second)->pos;
    if (a.y != b.y)
        return SC_COMPARE(a.y, b.y);
    if (a.z != b.z)
        return SC_COMPARE(a.z, b.z);
    return SC_COMPARE(a.x, b.x);
}

void sc_build_attach_block_entity(sc_build *build, size_t first, sc_pos pos, const sc_nbt *data) {
    if (first >= build->blocks.count)
        return;
    sc_build_block *block = bsearch(&(sc_build_block){.pos = pos}, build->blocks.items + first,
                                    build->blocks.count - first, sizeof *block, by_cell);
    if (block && data->type == SC_NBT_COMPOUND)
        block->data = data;
}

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
static const sc_nbt *read_text(sc_build *build, sc_error *error) {
    const char *start = sc_lines_of(build->bytes->str, build->bytes->len).next, *next = start;
    const sc_nbt *root = sc_snbt_read(&build->arena, &next, error);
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
    const sc_nbt *root =
        is_binary ? sc_nbt_read(&build->arena, build->bytes, error) : read_text(build, error);
    // Version 3 of the Sponge format wraps everything in this compound.
    if (sc_nbt_get(root, "Schematic", SC_NBT_COMPOUND))
        root = sc_nbt_child(root, "Schematic");
    if (sc_nbt_child(root, "Regions"))
        sc_read_litematic(build, root, error);
    else if (sc_nbt_child(root, "Width"))
        sc_read_schem(build, root, error);
    else if (sc_nbt_child(root, "size"))
        sc_read_structure(build, root, error);
    else
        sc_fail(error, "not a structure, a .litematic, a .schem or a .mcstructure");
    // A build from another version is accepted if it can be read. If it cannot, the version is the
    // likely cause, so the error mentions it.
    int64_t version = sc_nbt_integer(root, "DataVersion",
                                     sc_nbt_integer(root, "MinecraftDataVersion", SC_DATA_VERSION));
    build->game = sc_game_of_data_version(version);
    if (sc_failed(error) && !build->game)
        sc_fail_within(error, "saved with data version %d, which is none of " SC_GAME_NAMES,
                       (int)version);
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
