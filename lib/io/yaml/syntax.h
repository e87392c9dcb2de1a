/* The slips that people make in YAML, and the valid text that libyaml refuses. */
#ifndef OD_IO_YAML_SYNTAX_H
#define OD_IO_YAML_SYNTAX_H

#include "io/yaml/tree.h"

#include <yaml.h>

/* A copy to free, in which tabs on lines with no content are spaces, and JSON's surrogate pairs are
 * single escapes. */
char *od_yaml_prepare(const char *text);

/* Turns the parser's error into one that names the likely cause, and returns false. */
bool od_yaml_fail_syntax(const yaml_parser_t *parser, const char *text,
                         const od_yaml_source *source);

/* Refuses {mass: 9,81}, which YAML reads as a mass of 9 and a key "81". */
bool od_yaml_check_commas(const od_yaml *mapping);

/* The first of two items that may be one number with a decimal comma, or -1. */
int od_yaml_find_split_number(const od_yaml *list);

/* Whether the spacing says so too, as in [0, 9,81]. */
bool od_yaml_spacing_shows_split(const od_yaml *list);

#endif
