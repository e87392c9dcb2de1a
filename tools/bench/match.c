#include "match.h"

#include "give_up.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The referee sends a byte to start a turn. The entrant ends it with its result so far. */
struct bench_turn {
    int socket;
    bench_result result;
};

static void wait_for_turn(const bench_turn *turn) {
    char go = 0;
    if (recv(turn->socket, &go, 1, 0) != 1) {
        _exit(1);
    }
}

static void end_turn(const bench_turn *turn) {
    send(turn->socket, &turn->result, sizeof turn->result, MSG_NOSIGNAL);
}

void bench_pass_turn(bench_turn *turn) {
    end_turn(turn);
    wait_for_turn(turn);
}

static void play(const bench_entrant *entrant, int socket) {
    bench_turn turn = {.socket = socket};
    wait_for_turn(&turn);
    entrant->run(entrant->task, &turn, &turn.result);
    turn.result.finished = true;
    end_turn(&turn);
    _exit(0);
}

static pid_t start(const bench_entrant *entrant, int *socket) {
    int ends[2];
    pid_t process = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0 ? fork() : -1;
    if (process < 0) {
        bench_give_up("cannot start a process: %s", strerror(errno));
    }
    if (process == 0) {
        close(ends[0]);
        play(entrant, ends[1]);
    }
    close(ends[1]);
    *socket = ends[0];
    return process;
}

/* Returns whether the entrant wants another turn. */
static bool give_turn(int socket, bench_result *result) {
    return send(socket, "", 1, MSG_NOSIGNAL) == 1 &&
           recv(socket, result, sizeof *result, 0) == (ssize_t)sizeof *result && !result->finished;
}

static void reap(pid_t process) {
    int status = 0;
    if (waitpid(process, &status, 0) == process && WIFSIGNALED(status)) {
        fprintf(stderr, "odeon-bench: an entrant died: %s\n", strsignal(WTERMSIG(status)));
    }
}

void bench_hold_match(const bench_entrant *entrants, int count, bench_result *results) {
    pid_t processes[BENCH_MAX_ENTRANTS];
    int sockets[BENCH_MAX_ENTRANTS];
    fflush(stdout);
    for (int i = 0; i < count; i++) {
        results[i] = (bench_result){0};
        processes[i] = start(&entrants[i], &sockets[i]);
    }
    for (int playing = count; playing > 0;) {
        for (int i = 0; i < count; i++) {
            if (processes[i] && !give_turn(sockets[i], &results[i])) {
                reap(processes[i]);
                close(sockets[i]);
                processes[i] = 0;
                playing--;
            }
        }
    }
}
