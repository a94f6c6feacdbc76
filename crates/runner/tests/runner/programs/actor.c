// Does what the first word of its input says, with the number that follows.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

char *volatile kept;
char block[1 << 19];

long recurse(long n) {
    volatile char frame[64];
    frame[0] = 1;
    return n ? recurse(n - 1) + frame[0] : 0;
}

void touch(long bytes) {
    kept = malloc(bytes);
    for (long i = 0; i < bytes; i += 4096) kept[i] = 1;
}

void make_files(int count, int size) {
    for (int i = 0; i < count; i++) {
        char name[20];
        sprintf(name, "%d", i);
        FILE *file = fopen(name, "w");
        fwrite(block, 1, size, file);
        fclose(file);
    }
}

#define ON(word) if (!strcmp(command, word))

int main(int argc, char **argv) {
    char command[20];
    long n = 0;
    scanf("%19s %ld", command, &n);
    ON("exit") return n;
    ON("crash") *kept = 1;
    ON("abort") abort();
    ON("spin") for (;;) kept = 0;
    ON("work") while (clock() < n * CLOCKS_PER_SEC / 1000) {}
    ON("sleep") sleep(60);
    ON("touch") touch(n << 20);
    ON("grow") for (int i = 0; i < 1000; i++) touch(1 << 20);
    ON("reserve") kept = malloc(n << 20);
    ON("recurse") printf("%ld\n", recurse(n));
    ON("print") while (n--) putchar('x');
    ON("flood") for (;;) puts("more");
    ON("litter") make_files(1100, 0);
    ON("fill") make_files(3, sizeof block);
    ON("link") return symlink(argv[1], "output.txt");
    ON("chatter") {
        for (int i = 0; i < 20; i++) fwrite(block, 1, sizeof block, stderr);
        fputs("last words", stderr);
        puts("done");
    }
}
