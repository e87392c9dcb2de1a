/* Mends XML text as exporters write it, for expat. */
#ifndef OD_IO_XML_TEXT_H
#define OD_IO_XML_TEXT_H

#include "base/text.h"

/* Some exporters write their string's terminator too. Call this before od_tidy_text. */
void od_xml_drop_padding(od_text *text);

/* Strict XML refuses "--" inside a comment, and anything before the declaration. Published files
 * have both, so comments and declarations become spaces. Lines keep their numbers. */
void od_xml_blank_asides(char *text);

#endif
