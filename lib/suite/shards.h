/* Splits a suite among machines, and merges what they found. */
#ifndef OD_SUITE_SHARDS_H
#define OD_SUITE_SHARDS_H

#include "suite/suite.h"

/* From "I/N", or for "auto" from the launcher's environment. NULL is the whole suite. */
od_status od_shard_parse(const char *text, od_shard *shard);

/* Writes this shard's results to a file of its own in the folder. */
od_status od_write_shard(const od_suite *suite, const char *folder);

/* Fills the suite's results from the files and folders among its paths, which must hold each shard
 * of one suite once. */
od_status od_merge_shards(od_suite *suite);

#endif
