#include "cli/parts.h"

#include "cli/print.h"
#include "goldens/editable_session.h"

void cli_add_shard_json(cJSON *part, const cli_arguments *arguments, const GString *job_identity,
                        size_t item_count) {
    if (!arguments->shard.count)
        return;
    cJSON *shard = sc_shard_add_json(part, arguments->shard);
    sc_hash digest = sc_sha256(job_identity->str, job_identity->len);
    cJSON_AddNumberToObject(shard, "items", (double)item_count);
    cJSON_AddStringToObject(shard, "job", sc_hash_hex(&digest).text);
    cJSON_AddBoolToObject(shard, "strict", arguments->given[CLI_STRICT] != NULL);
}

void cli_append_pack_digests(GString *job_identity, const sc_packs *packs) {
    for (size_t i = sc_packs_first_listed(packs); i < sc_packs_count(packs); i++) {
        sc_hash digest = sc_archive_digest(sc_packs_archive(packs, i));
        g_string_append_printf(job_identity, "pack %s\n", sc_hash_hex(&digest).text);
    }
}

void cli_print_seed(const cJSON *entry) {
    cli_line(stdout, "seed %s: digest %s (%d chunks)", sc_json_get_text(entry, "seed"),
             sc_json_get_text(entry, "digest"), sc_json_get_int(entry, "chunks"));
    (void)fflush(stdout);
}

void cli_print_seeds(cJSON *result, cli_format format, bool prints_each) {
    g_autoptr(GString) lines = g_string_new("");
    const cJSON *seeds = sc_json_get(result, "seeds"), *entry;
    cJSON_ArrayForEach (entry, seeds) {
        g_string_append_printf(lines, "%s %s\n", sc_json_get_text(entry, "seed"),
                               sc_json_get_text(entry, "digest"));
        if (format == CLI_PRETTY && prints_each)
            cli_print_seed(entry);
    }
    sc_hash digest = sc_sha256(lines->str, lines->len);
    sc_json_put(result, "digest", cJSON_CreateString(sc_hash_hex(&digest).text));
    if (format == CLI_JSON) {
        cli_print_json(result);
        return;
    }
    printf("digest %s (%d seeds)\n", sc_hash_hex(&digest).text, cJSON_GetArraySize(seeds));
    cli_print_caveats(sc_json_get(result, "provenance"));
}
