/* "Did you mean": offer each candidate in turn, then put the hint at the end of a message.
 *
 *     od_suggestion nearest = {.given = name};
 *     for (...) od_suggest(&nearest, candidate);
 *     od_fail(OD_NOT_FOUND, "no body is named \"%s\"%s", name, nearest.hint);
 */
#ifndef OD_BASE_SUGGEST_H
#define OD_BASE_SUGGEST_H

typedef struct od_suggestion {
    const char *given;
    int distance;   /* of the best candidate so far */
    char hint[160]; /* `; did you mean "radius"?`, or empty while nothing is near */
} od_suggestion;

/* The candidate need not outlive the call. */
void od_suggest(od_suggestion *suggestion, const char *candidate);

#endif
