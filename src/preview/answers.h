// What the preview's page may ask, apart from how it travels.
#ifndef SGC_PREVIEW_ANSWERS_H
#define SGC_PREVIEW_ANSWERS_H

#include "preview/watch.h"

typedef struct {
    const char *content_type;
    const char *bytes;
    size_t length;
} Answer;

typedef enum { ANSWER_GIVEN, ANSWER_FAILED, ANSWER_UNKNOWN } AnswerStatus;

// Nothing in a request names a file: all that can be had is the page and the graph's own data.
AnswerStatus answer_request(Context *context, const Watch *watch, const char *path,
                            const SettingList *query, Answer *answer);

#endif
