// A digest is a SHA-256 over names, which is slow. But a machine keeps returning to states that it
// has been in, so digests are cached. The key is a fingerprint: a fast 128-bit xxHash of the
// level's own memory. Both caches are direct-mapped, so a new entry replaces whatever had its slot.
// A fingerprint never appears in any output. It only has to differ whenever the digest would.
//
// The second cache holds block entities' serialised NBT. When one hopper of a chunk changes, the
// layer has to be hashed again, but only that hopper has to be serialised.
#include "replay/recording/live_digests.h"

#include "sim/level/block_entities.h"

#include <xxhash.h>

enum { DIGEST_SLOTS = 1 << 16, BLOCK_ENTITY_SLOTS = 1 << 14 };

// A block entity's bytes end with the int tags x, y and z, and then the end of the compound. Each
// of those tags has a type byte, two bytes of name length, its letter and four bytes of value.
enum { AXIS_BYTES = 8, TAIL_BYTES = 3 * AXIS_BYTES + 1 };

typedef XXH128_hash_t fingerprint;

typedef struct {
    fingerprint key;
    sc_hash digest;
} cached_digest;

typedef struct {
    fingerprint key;
    GString *bytes;
} cached_block_entity;

typedef struct {
    size_t start, size;
} span;

struct sc_live_digests {
    sc_hasher *hasher;
    GString *scratch;
    SC_LIST(fingerprint) parts; // those of the layer that is being looked up
    SC_LIST(span) spans;        // where each block entity's bytes are in `scratch`
    sc_arena arena;
    cached_digest digests[DIGEST_SLOTS];
    cached_block_entity block_entities[BLOCK_ENTITY_SLOTS];
};

sc_live_digests *sc_live_digests_create(void) {
    sc_live_digests *self = g_new0(sc_live_digests, 1);
    self->hasher = sc_hasher_create(SC_SHA256);
    self->scratch = g_string_new("");
    SC_OWN(&self->arena, self->parts);
    SC_OWN(&self->arena, self->spans);
    return self;
}

void sc_live_digests_free(sc_live_digests *digests) {
    for (size_t i = 0; i < BLOCK_ENTITY_SLOTS; i++)
        if (digests->block_entities[i].bytes)
            g_string_free(digests->block_entities[i].bytes, true);
    sc_hasher_free(digests->hasher);
    g_string_free(digests->scratch, true);
    sc_arena_free(&digests->arena);
    g_free(digests);
}

// Points `digest` at the key's slot, and returns whether that already holds its digest. If not, the
// caller must store the digest there.
static bool find_cached(sc_live_digests *self, fingerprint key, sc_layer layer, sc_hash **digest) {
    key.low64 += layer;
    cached_digest *slot = &self->digests[key.low64 % DIGEST_SLOTS];
    bool is_cached = XXH128_isEqual(slot->key, key);
    slot->key = key;
    *digest = &slot->digest;
    return is_cached;
}

sc_hash sc_live_section_digest(sc_live_digests *digests, const sc_chunk *chunk, sc_layer layer,
                               int32_t section) {
    const sc_state *blocks = chunk->sections[section].blocks;
    if (layer == SC_LAYER_BLOCKS && (!blocks || chunk->sections[section].true_states))
        return sc_digest_layer(digests->hasher, chunk, layer, section);
    fingerprint key;
    if (layer == SC_LAYER_BLOCKS) {
        key = XXH3_128bits(blocks, SC_SECTION_BLOCKS * sizeof *blocks);
    } else {
        // In a level, a missing light array always stands for the same light, so one key serves.
        const uint8_t *light = chunk->light[sc_light_of_layer(layer)][section + 1];
        key = XXH3_128bits(light, light ? SC_LIGHT_BYTES : 0);
    }
    sc_hash *digest;
    if (!find_cached(digests, key, layer, &digest))
        *digest = sc_digest_layer(digests->hasher, chunk, layer, section);
    return *digest;
}

// Fingerprints a block entity without its position. One that has only modelled fields has revision
// 0, and so shares its cached bytes with equal block entities anywhere.
static fingerprint content_fingerprint(const sc_block_entity *entity) {
    size_t start = offsetof(sc_block_entity, revision);
    return XXH3_128bits((const uint8_t *)entity + start, sizeof *entity - start);
}

// Appends a block entity's bytes to the scratch buffer. If they are shared, they may have another
// block entity's position, so its own is written over that.
static void put_block_entity(sc_live_digests *self, sc_level *level, sc_block_entity *entity,
                             fingerprint content) {
    cached_block_entity *slot = &self->block_entities[content.low64 % BLOCK_ENTITY_SLOTS];
    if (!slot->bytes || !XXH128_isEqual(slot->key, content)) {
        sc_arena arena = {0};
        *slot = (cached_block_entity){content, slot->bytes ? g_string_truncate(slot->bytes, 0)
                                                           : g_string_new("")};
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
        sc_store_big_endian(tail + 4, (uint32_t)axes[axis], 4);
    }
}

static int by_bytes(const void *first, const void *second, void *text) {
    const span *a = first, *b = second;
    int order = memcmp((char *)text + a->start, (char *)text + b->start, MIN(a->size, b->size));
    return order != 0 ? order : SC_COMPARE(a->size, b->size);
}

// list_parts must have run, since this uses the fingerprints that it left.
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

// Lists the fingerprints of the pieces that make up a layer. A block entity has two: its content,
// then its position. The entities' layer has none, since it is cached only when it is empty.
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
    for (size_t i = 0; layer == SC_LAYER_TICKS && i < live->foreign_ticks.count; i++) {
        const sc_foreign_tick *tick = &live->foreign_ticks.items[i];
        const int64_t numbers[] = {tick->kind,  tick->pos.x,   tick->pos.y,
                                   tick->pos.z, tick->trigger, tick->priority};
        SC_PUSH(self->parts, XXH3_128bits_withSeed(numbers, sizeof numbers,
                                                   XXH3_64bits(tick->type, strlen(tick->type))));
    }
    for (size_t i = 0; layer == SC_LAYER_BLOCK_ENTITIES && i < live->block_entities.count; i++) {
        const sc_block_entity *entity = live->block_entities.items[i];
        SC_PUSH(self->parts, content_fingerprint(entity));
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
    if (find_cached(digests, key, layer, &digest))
        return *digest;
    if (layer == SC_LAYER_TICKS)
        sc_pack_ticks(live, sc_recorded_ticks_from(level));
    if (layer == SC_LAYER_BLOCK_ENTITIES)
        *digest = hash_block_entities(digests, level, live);
    else if (layer == SC_LAYER_ENTITIES)
        *digest = hash_entities(digests, level, live);
    else
        *digest = sc_digest_layer(digests->hasher, live->chunk, layer, 0);
    return *digest;
}
