// Ways in which one case could leave a mark on the next. The input's first word chooses one.
#include <cassert>
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

int table[3000000], calls;
thread_local int own_calls;
std::vector<int> early(100000, 7);
volatile int zero;

int recurse(int n) {
    volatile char frame[1000];
    frame[0] = 1;
    return n ? recurse(n - 1) + frame[0] : 0;
}

// Sums memory that it has not written, and then writes it.
__attribute__((noinline)) long stale_stack() {
    volatile int frame[50000];
    long sum = 0;
    for (int i = 0; i < 30000; i++) sum += frame[i], frame[i] = 1;
    return sum;
}

long stale_heap(size_t size) {
    volatile char* block = (char*)malloc(size);
    long sum = 0;
    for (size_t i = 64; i < size; i++) sum += block[i], block[i] = 1;
    return sum;
}

#define ON(word) if (habit == word)

int main() {
    printf("before the input\n");
    for (int i = 0; i < 1000000; i++) table[i] = i;
    std::string habit;
    std::cin >> habit;
    volatile double one = 1;
    volatile long double long_one = 1;
    printf("%d %d %d %d %d\n", ++calls, ++own_calls, ++table[5], ++table[2999999], ++early[99999]);
    printf("%d %a %La %d\n", rand(), one / 3, long_one / 3, clock() < CLOCKS_PER_SEC / 10);

    ON("exit") atexit([] { puts("at exit"); }), exit(3);
    ON("rounding") fesetround(FE_UPWARD);
    ON("stale") printf("%ld %ld %ld\n", stale_stack(), stale_heap(100000), stale_heap(1000000));
    ON("clear") memset(table, 1, 2000000);
    ON("recurse") printf("%d\n", recurse(1000));
    ON("close") close(0), fclose(stdout);
    ON("files") {
        printf("%d %d\n", access("output.txt", F_OK), std::ifstream("absent.txt").is_open());
        freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
        putchar(getchar());
    }
    ON("folder") {
        struct stat entry;
        printf("%d\n", stat("./", &entry) == 0 && S_ISDIR(entry.st_mode));
    }
    ON("null") fputs("about to", stderr), *(volatile int*)(long)zero = 1;
    ON("divide") return calls / zero;
    ON("assert") assert(zero);
    ON("runaway") for (volatile int* at = table;; at++) *at = -1;
    ON("freed") {
        volatile int* gone = early.data();
        early = std::vector<int>();
        return *gone;
    }
    ON("map") putchar(*(char*)mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, 0, 0));
    ON("scribble") *(volatile char*)mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, 0, 0) = 1;

    ON("spin") while (!zero) {}
    ON("swell") return stale_heap(300 << 20);
    ON("overflow") return recurse(-1);
    ON("flood") for (;;) puts("more");
    ON("thread") std::thread([] { puts("thread"); }).join();
    ON("stack") {
        rlimit limit = {8 << 20, 8 << 20};
        setrlimit(RLIMIT_STACK, &limit);
        getrlimit(RLIMIT_STACK, &limit);
        printf("%lu\n", limit.rlim_cur >> 20);
    }
    ON("spy") printf("%d\n", std::ifstream("/etc/passwd").is_open());
}
