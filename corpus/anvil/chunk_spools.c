#include "corpus/anvil/chunk_spools.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"

#include <stdlib.h>

const char *const sc_region_folder_names[SC_REGION_FOLDERS] = {"region", "entities", "poi"};

bool sc_chunk_spools_open(sc_chunk_spools *spools, const sc_output *output, sc_error *error) {
    for (int i = 0; i < SC_REGION_FOLDERS; i++)
        spools->of[i] = sc_spool_create(output, error);
    return !sc_failed(error);
}

void sc_chunk_spools_clear(sc_chunk_spools *spools) {
    for (int i = 0; i < SC_REGION_FOLDERS; i++)
        g_clear_pointer(&spools->of[i], sc_spool_free);
}

bool sc_spool_chunk(sc_spool *spool, sc_place place, GString *nbt, sc_error *error) {
    g_autoptr(GString) owned = nbt;
    return sc_spool_add(spool, place, owned ? sc_compress(SC_ZLIB, owned) : g_string_new(""),
                        error);
}

bool sc_spool_tree(sc_spool *spool, sc_place place, const sc_nbt *root, sc_error *error) {
    GString *nbt = root ? g_string_new("") : NULL;
    if (root)
        sc_nbt_put_tree(nbt, "", root, NULL);
    return sc_spool_chunk(spool, place, nbt, error);
}

static int compare_to_record(const void *place, const void *record) {
    return sc_place_compare(*(const sc_place *)place, ((const sc_spool_record *)record)->place);
}

const sc_spool_record *sc_spooled_record(const sc_spool *spool, sc_place place) {
    const sc_spool_record *all = spool->records.items;
    return all ? bsearch(&place, all, spool->records.count, sizeof *all, compare_to_record) : NULL;
}

sc_chunk *sc_spooled_chunk(const sc_spool *spool, sc_place place, sc_error *error) {
    const sc_spool_record *found = sc_spooled_record(spool, place);
    g_autoptr(GString) packed = g_string_new("");
    if (!found || !found->size ||
        !sc_spool_read(spool, (size_t)(found - spool->records.items), packed, error))
        return NULL;
    g_autoptr(GString) nbt =
        sc_decompress(SC_ZLIB, packed->str, packed->len, SC_MAX_CHUNK_BYTES, error);
    return nbt ? sc_chunk_from_nbt(nbt, place.pos, error) : NULL;
}
