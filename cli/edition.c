#include "cli/edition.h"

sc_bedrock_mapping *cli_create_mapping(const cli_arguments *arguments, sc_error *error) {
    if (!arguments->is_bedrock || sc_failed(error))
        return NULL;
    return sc_bedrock_mapping_create(arguments->mappings.items, error);
}

bool cli_check_edition(const cli_arguments *arguments, const sc_source *source, sc_error *error) {
    return !arguments->given[CLI_EDITION] ||
           sc_source_require_edition(source, arguments->is_bedrock, error);
}
