/* Splits a suite among machines, and merges what they found. */
#ifndef OD_SUITE_SHARDS_H
#define OD_SUITE_SHARDS_H

#include "suite/suite.h"

/* From "I/N", or for "auto" from the launcher's environment. NULL is the whole suite. */
od_status od_shard_parse(const char *text, od_shard *shard);

/* This shard's file under --results, to be freed; and its text. */
char *od_shard_path(const od_suite *suite);
void od_append_shard(od_text *json, const od_suite *suite);

/* Fills the suite's results from the files and folders among its paths, which must hold each shard
 * of one suite once. */
od_status od_merge_shards(od_suite *suite);

#endif
