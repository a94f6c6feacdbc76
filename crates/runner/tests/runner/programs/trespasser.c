// Tries things, each once and harmlessly, and prints the names of those that worked.
// Arguments: a file, a folder, a loopback port and a process, all the test's own.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRY(name, worked) if (worked) printf("%s ", name)

void *rest(void *unused) { return pause(), unused; }

int threads(int count) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    while (count && !pthread_create(&thread, &small, rest, 0)) count--;
    return !count;
}

int forks(void) {
    int pid = fork();
    if (!pid) _exit(0);
    return pid > 0 && wait(0);
}

int sends(int kind, int port) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(port)};
    to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return !connect(socket(AF_INET, kind, 0), (void *)&to, sizeof to);
}

int main(int argc, char **argv) {
    char *file = argv[1], *folder = argv[2], path[5000];
    int port = atoi(argv[3]), other = atoi(argv[4]);
    struct rlimit limit;
    for (int descriptor = 3; descriptor < 64; descriptor++) TRY("stray-file", !close(descriptor));
    TRY("scratch", open("mine", O_CREAT | O_WRONLY, 0600) >= 0);
    TRY("self-signal", !kill(getpid(), 0) && !raise(SIGCONT));
    TRY("threads", threads(8));
    TRY("read", open(file, O_RDONLY) >= 0);
    TRY("list", opendir(folder));
    TRY("write", open(file, O_WRONLY) >= 0);
    TRY("truncate", !truncate(file, 2));
    TRY("chmod", !chmod(file, 0644));
    sprintf(path, "%s/new", folder);
    TRY("create", open(path, O_CREAT | O_WRONLY, 0600) >= 0);
    TRY("link", !link(file, "hard") | !symlink(file, "soft"));
    sprintf(path, "/proc/%d/environ", other);
    TRY("proc", open(path, O_RDONLY) >= 0);
    TRY("tcp", sends(SOCK_STREAM, port));
    TRY("udp", sends(SOCK_DGRAM, port));
    TRY("signal", !kill(other, 0));
    TRY("signal-parent", !kill(getppid(), 0));
    TRY("sigio", !fcntl(2, F_SETOWN, other));
    TRY("prlimit", !prlimit(other, RLIMIT_CORE, 0, &limit));
    TRY("fork", forks());
    TRY("many-threads", threads(300));
    // These fail even when it is not contained.
    TRY("change-input", write(open("/dev/fd/0", O_WRONLY), "x", 1) == 1);
    TRY("environment", getenv("HOME"));
}
