#include "worldgen/structures/start_cache.h"

// The cache's size, in pieces. That is about 20 MB, and more than lie along a row of 5,000 chunks.
enum { MOST_WEIGHT = 1 << 17 };

// What one structure set has in one candidate chunk.
typedef struct {
    int32_t set;
    sc_chunk_pos chunk;
    bool is_filled;            // false while a thread is laying it out
    sc_structure_start *start; // NULL if nothing starts there
} entry;

struct sc_start_cache {
    GMutex lock;
    GCond filled;
    GHashTable *entries;
    GQueue oldest_first;
    size_t weight;
};

sc_structure_start *sc_start_create(const sc_structure *structure, sc_chunk_pos chunk) {
    sc_structure_start *start = g_atomic_rc_box_new0(sc_structure_start);
    start->structure = structure;
    start->chunk = chunk;
    return start;
}

static void clear_start(void *memory) {
    sc_structure_start *start = memory;
    sc_arena_free(&start->arena);
}

void sc_start_release(sc_structure_start *start) {
    if (start)
        g_atomic_rc_box_release_full(start, clear_start);
}

static guint hash_entry(const void *key) {
    const entry *one = key;
    return ((guint)one->chunk.x * 0x9E3779B1U + (guint)one->chunk.z) * 0x85EBCA6BU +
           (guint)one->set;
}

static gboolean entries_equal(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->set == b->set && sc_chunk_pos_equal(a->chunk, b->chunk);
}

static void free_entry(void *one) {
    sc_start_release(((entry *)one)->start);
    g_free(one);
}

sc_start_cache *sc_start_cache_create(void) {
    sc_start_cache *cache = g_new0(sc_start_cache, 1);
    g_mutex_init(&cache->lock);
    g_cond_init(&cache->filled);
    cache->entries = g_hash_table_new_full(hash_entry, entries_equal, free_entry, NULL);
    return cache;
}

void sc_start_cache_free(sc_start_cache *cache) {
    g_queue_clear(&cache->oldest_first);
    g_hash_table_unref(cache->entries);
    g_cond_clear(&cache->filled);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

bool sc_start_cache_claim(sc_start_cache *cache, int32_t set, sc_chunk_pos chunk,
                          sc_structure_start **start) {
    entry key = {.set = set, .chunk = chunk};
    g_mutex_lock(&cache->lock);
    entry *found = g_hash_table_lookup(cache->entries, &key);
    while (found && !found->is_filled) {
        g_cond_wait(&cache->filled, &cache->lock);
        // The entry may have been filled and evicted meanwhile.
        found = g_hash_table_lookup(cache->entries, &key);
    }
    if (!found)
        g_hash_table_add(cache->entries, g_memdup2(&key, sizeof key));
    *start = found && found->start ? g_atomic_rc_box_acquire(found->start) : NULL;
    g_mutex_unlock(&cache->lock);
    return found != NULL;
}

// Estimates an entry's memory, in pieces. A start's own overhead counts as eight.
static size_t weight_of(const entry *one) {
    return one->start ? 8 + one->start->pieces.count : 1;
}

void sc_start_cache_fill(sc_start_cache *cache, int32_t set, sc_chunk_pos chunk,
                         sc_structure_start *start) {
    g_mutex_lock(&cache->lock);
    while (cache->weight > MOST_WEIGHT) {
        entry *oldest = g_queue_pop_head(&cache->oldest_first);
        cache->weight -= weight_of(oldest);
        g_hash_table_remove(cache->entries, oldest);
    }
    entry *claimed = g_hash_table_lookup(cache->entries, &(entry){.set = set, .chunk = chunk});
    claimed->start = start ? g_atomic_rc_box_acquire(start) : NULL;
    claimed->is_filled = true;
    cache->weight += weight_of(claimed);
    g_queue_push_tail(&cache->oldest_first, claimed);
    g_cond_broadcast(&cache->filled);
    g_mutex_unlock(&cache->lock);
}
