#include "replay/recording/live_digests.h"

#include "sim/level/block_entities.h"

#include <xxhash.h>

enum { DIGEST_SLOTS = 1 << 16, ITEM_SLOTS = 1 << 14 };

// The tail of a block entity's bytes: the tags x, y and z, then the end of the compound.
enum { AXIS_BYTES = 8, TAIL_BYTES = 3 * AXIS_BYTES + 1 };

typedef XXH128_hash_t fingerprint;

typedef struct {
    fingerprint of;
    sc_hash digest;
} known_digest;

typedef struct {
    fingerprint of;
    GString *bytes;
} known_item;

typedef struct {
    size_t start, size;
} span;

struct sc_live_digests {
    sc_hasher *hasher;
    GString *scratch;
    SC_LIST(fingerprint) parts;
    SC_LIST(span) spans;
    known_digest digests[DIGEST_SLOTS];
    known_item items[ITEM_SLOTS];
};

sc_live_digests *sc_live_digests_create(void) {
    sc_live_digests *self = g_new0(sc_live_digests, 1);
    self->hasher = sc_hasher_create(SC_SHA256);
    self->scratch = g_string_new("");
    return self;
}

void sc_live_digests_free(sc_live_digests *digests) {
    for (size_t i = 0; i < ITEM_SLOTS; i++)
        if (digests->items[i].bytes)
            g_string_free(digests->items[i].bytes, true);
    sc_hasher_free(digests->hasher);
    g_string_free(digests->scratch, true);
    g_free(digests->parts.items);
    g_free(digests->spans.items);
    g_free(digests);
}

// False if the digest is still to be worked out, in which case the caller stores it.
static bool recall(sc_live_digests *self, fingerprint key, sc_layer layer, sc_hash **digest) {
    key.low64 += layer;
    known_digest *slot = &self->digests[key.low64 % DIGEST_SLOTS];
    bool is_known = XXH128_isEqual(slot->of, key);
    slot->of = key;
    *digest = &slot->digest;
    return is_known;
}

sc_hash sc_live_section_digest(sc_live_digests *digests, const sc_chunk *chunk, sc_layer layer,
                               int32_t section) {
    const sc_state *blocks = chunk->sections[section].blocks;
    if (layer == SC_LAYER_BLOCKS && (!blocks || chunk->foreign_names.count > 0))
        return sc_digest_layer(digests->hasher, chunk, layer, section);
    // In a level, a missing array of light always stands for the same levels.
    const uint8_t *light =
        layer == SC_LAYER_BLOCKS ? NULL : chunk->light[sc_light_of_layer(layer)][section + 1];
    fingerprint key = layer == SC_LAYER_BLOCKS
                          ? XXH3_128bits(blocks, SC_SECTION_BLOCKS * sizeof *blocks)
                          : XXH3_128bits(light, light ? SC_LIGHT_BYTES : 0);
    sc_hash *digest;
    if (!recall(digests, key, layer, &digest))
        *digest = sc_digest_layer(digests->hasher, chunk, layer, section);
    return *digest;
}

// One with nothing but modelled fields shares its bytes with its like anywhere.
static fingerprint likeness_of(const sc_block_entity *entity) {
    size_t start = offsetof(sc_block_entity, revision);
    return XXH3_128bits((const uint8_t *)entity + start, sizeof *entity - start);
}

static void put_block_entity(sc_live_digests *self, sc_level *level, sc_block_entity *entity,
                             fingerprint likeness) {
    known_item *slot = &self->items[likeness.low64 % ITEM_SLOTS];
    if (!slot->bytes || !XXH128_isEqual(slot->of, likeness)) {
        sc_arena arena = {0};
        *slot = (known_item){likeness,
                             slot->bytes ? g_string_truncate(slot->bytes, 0) : g_string_new("")};
        sc_nbt_put_tree(slot->bytes, NULL, sc_block_entity_save(level, entity, &arena, false),
                        sc_layer_omitted_key(SC_LAYER_BLOCK_ENTITIES));
        sc_arena_free(&arena);
    }
    SC_PUSH(self->spans, (span){self->scratch->len, slot->bytes->len});
    sc_put_bytes(self->scratch, slot->bytes->str, slot->bytes->len);
    if (entity->revision)
        return;
    uint8_t *tail = (uint8_t *)self->scratch->str + self->scratch->len - TAIL_BYTES;
    const int32_t axes[] = {entity->pos.x, entity->pos.y, entity->pos.z};
    for (int axis = 0; axis < 3; axis++, tail += AXIS_BYTES) {
        g_assert(tail[3] == 'x' + axis);
        sc_store_big(tail + 4, (uint32_t)axes[axis], 4);
    }
}

static int by_bytes(const void *first, const void *second, void *text) {
    const span *a = first, *b = second;
    int order = memcmp((char *)text + a->start, (char *)text + b->start, MIN(a->size, b->size));
    return order != 0 ? order : SC_COMPARE(a->size, b->size);
}

static sc_hash hash_block_entities(sc_live_digests *self, sc_level *level, sc_live_chunk *live) {
    g_string_truncate(self->scratch, 0);
    self->spans.count = 0;
    for (size_t i = 0; i < live->block_entities.count; i++)
        put_block_entity(self, level, live->block_entities.items[i], self->parts.items[2 * i]);
    sc_sort(self->spans.items, self->spans.count, sizeof(span), by_bytes, self->scratch->str);
    for (size_t i = 0; i < self->spans.count; i++)
        sc_hasher_add(self->hasher, self->scratch->str + self->spans.items[i].start,
                      self->spans.items[i].size);
    return sc_hasher_finish(self->hasher);
}

static sc_hash hash_entities(sc_live_digests *self, sc_level *level, sc_live_chunk *live) {
    sc_arena arena = {0};
    sc_chunk holder = {.entities = sc_pack_entities(level, live, &arena, false)};
    sc_hash digest = sc_digest_layer(self->hasher, &holder, SC_LAYER_ENTITIES, 0);
    sc_arena_free(&arena);
    return digest;
}

static void list_parts(sc_live_digests *self, const sc_live_chunk *live, sc_layer layer) {
    self->parts.count = 0;
    for (int kind = 0; layer == SC_LAYER_HEIGHTMAPS && kind < SC_HEIGHTMAP_KINDS; kind++) {
        const int16_t *heights = live->chunk->heightmaps[kind];
        SC_PUSH(self->parts, XXH3_128bits(heights, heights ? SC_COLUMNS * sizeof *heights : 0));
    }
    for (int kind = 0; layer == SC_LAYER_TICKS && kind < SC_TICK_KINDS; kind++) {
        const sc_ticks *ticks = &live->ticks[kind].heap;
        SC_PUSH(self->parts, XXH3_128bits(ticks->items, ticks->count * sizeof(sc_tick)));
    }
    for (size_t i = 0; layer == SC_LAYER_BLOCK_ENTITIES && i < live->block_entities.count; i++) {
        const sc_block_entity *entity = live->block_entities.items[i];
        SC_PUSH(self->parts, likeness_of(entity));
        SC_PUSH(self->parts, XXH3_128bits(&entity->pos, sizeof entity->pos));
    }
}

sc_hash sc_live_chunk_digest(sc_live_digests *digests, sc_level *level, sc_live_chunk *live,
                             sc_layer layer) {
    if (layer == SC_LAYER_ENTITIES && live->entities.count > 0)
        return hash_entities(digests, level, live);
    list_parts(digests, live, layer);
    fingerprint key = XXH3_128bits(digests->parts.items, digests->parts.count * sizeof key);
    sc_hash *digest;
    if (recall(digests, key, layer, &digest))
        return *digest;
    if (layer == SC_LAYER_TICKS)
        sc_pack_ticks(live, SC_RECORDED_TICKS_FROM);
    *digest = layer == SC_LAYER_BLOCK_ENTITIES ? hash_block_entities(digests, level, live)
              : layer == SC_LAYER_ENTITIES
                  ? hash_entities(digests, level, live)
                  : sc_digest_layer(digests->hasher, live->chunk, layer, 0);
    return *digest;
}
