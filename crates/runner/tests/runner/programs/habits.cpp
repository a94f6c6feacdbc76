// Things that could tell a forked process from a fresh one, chosen by the first argument.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <thread>
#include <unistd.h>

int large[50000000], runs;

struct Global {
    int first;
    Global() { std::cin >> first, std::cout << "built " << first << '\n'; }
    ~Global() { std::cout << "destroyed\n"; }
} global;

int recurse(int n) {
    volatile int frame = 1;
    return n ? recurse(n - 1) + frame : 0;
}

#define ON(word) if (!strcmp(argv[1], word))

int main(int argc, char **argv) {
    printf("%d %d %d %d %s\n", ++runs, ++large[49999999], rand(), argc, argv[argc - 1]);
    ON("exit") atexit([] { puts("at exit"); }), exit(3);
    ON("unflushed") _exit(0);
    ON("threads") std::thread([] { puts("thread"); }).join();
    ON("recurse") printf("%d\n", recurse(1000000));
    ON("crash") fputs("about to", stderr), *(volatile int *)0 = 1;
    ON("throw") throw 1;
    ON("spin") for (volatile int forever = 1; forever;) {}
    ON("grow") memset(large, 1, sizeof large);
    ON("flood") for (;;) puts("more");
    ON("sleep") sleep(60);
    ON("freopen") {
        printf("%d\n", access("output.txt", F_OK));
        freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
        putchar(getchar());
    }
    ON("vandal") remove("input.txt"), fclose(fopen("input.txt", "w")), chdir("/"), close(0);
    ON("file") putchar(fgetc(fopen(argv[2], "r")));
}
