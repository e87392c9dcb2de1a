#include "video.h"

#include "base/array.h"
#include "base/number.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every libc declares it

enum { MOST_ARGUMENTS = 40 };

/* clang-format off */
/* Players want even sides, and colour at half the resolution. */
static const char *const mp4_arguments[] = {
    "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
    "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "18",
    "-movflags", "+faststart", "-f", "mp4", NULL};

/* One palette, chosen from all of the frames. */
static const char *const gif_arguments[] = {
    "-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4",
    "-f", "gif", NULL};
/* clang-format on */

/* ffmpeg writes to the draft that it inherits, so it never parses the user's path. Without -xerror
 * it exits with 0 when the disk fills as it ends the file. */
static int start_encoder(od_video *video, int input, const char *const *format, const char *size,
                         const char *rate) {
    /* clang-format off */
    const char *arguments[MOST_ARGUMENTS] = {
        "ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error",
        "-f", "rawvideo", "-pix_fmt", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0"};
    /* clang-format on */
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    while (*format) {
        arguments[count++] = *format++;
    }
    arguments[count] = "/dev/stdout";

    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) {
        error =
            posix_spawn_file_actions_adddup2(&actions, fileno(video->file.stream), STDOUT_FILENO);
    }
    if (!error) {
        error = posix_spawnp(&video->encoder, arguments[0], &actions, NULL, (char **)arguments,
                             environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static od_status fail_to_start(int error) {
    if (error == ENOENT) {
        return od_fail(OD_UNSUPPORTED, "MP4 and GIF need ffmpeg, which is not on the PATH; install "
                                       "it, or write a sequence such as frame%%04d.png");
    }
    return od_fail(OD_IO_ERROR, "cannot start ffmpeg: %s", strerror(error));
}

od_status od_video_open(od_video *video, const char *path, int width, int height,
                        double frames_per_second) {
    *video = (od_video){.frame_size = (size_t)width * height * 4};
    if (od_atomic_file_open(&video->file, path) != OD_OK) {
        return od_last_status();
    }
    int ends[2];
    if (pipe(ends) != 0) {
        return od_video_close(video, fail_to_start(errno));
    }
    /* An encoder that gives up must show as a failed write, not end this process. */
    signal(SIGPIPE, SIG_IGN);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    char size[32];
    snprintf(size, sizeof size, "%dx%d", width, height);
    const char *const *format = od_path_has_extension(path, ".gif") ? gif_arguments : mp4_arguments;
    int error =
        start_encoder(video, ends[0], format, size, od_format_number(frames_per_second).text);
    close(ends[0]);
    video->frames = error ? NULL : fdopen(ends[1], "wb");
    if (!video->frames) {
        od_status status = fail_to_start(error ? error : errno);
        close(ends[1]);
        return od_video_close(video, status);
    }
    return OD_OK;
}

od_status od_video_add(od_video *video, const uint8_t *pixels) {
    if (fwrite(pixels, video->frame_size, 1, video->frames) != 1) {
        return od_fail(OD_IO_ERROR, "%s: ffmpeg stopped taking frames", video->file.path);
    }
    return OD_OK;
}

od_status od_video_close(od_video *video, od_status status) {
    bool encoded = video->frames && fclose(video->frames) == 0;
    int outcome = 0;
    while (video->encoder > 0 && waitpid(video->encoder, &outcome, 0) < 0 && errno == EINTR) {
    }
    if (status == OD_OK && !(encoded && WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0)) {
        status = od_fail(OD_IO_ERROR, "%s: ffmpeg failed", video->file.path);
    }
    if (status != OD_OK) {
        od_atomic_file_discard(&video->file);
        return status;
    }
    return od_atomic_file_commit(&video->file);
}
