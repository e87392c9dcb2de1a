/* Writes MP4 and GIF files by piping frames to ffmpeg. The file appears whole or not at all. */
#ifndef OD_TOOLS_VIDEO_H
#define OD_TOOLS_VIDEO_H

#include "base/atomic_file.h"

#include <sys/types.h>

typedef struct od_video {
    od_atomic_file file;
    pid_t encoder;
    FILE *frames;
    size_t frame_size;
} od_video;

/* The path's extension picks the format. */
od_status od_video_open(od_video *video, const char *path, int width, int height,
                        double frames_per_second);

/* Red, green, blue and alpha, from the top row down. */
od_status od_video_add(od_video *video, const uint8_t *pixels);

/* Keeps the file if `status`, and the encoder's own, are OD_OK. Returns the outcome. */
od_status od_video_close(od_video *video, od_status status);

#endif
