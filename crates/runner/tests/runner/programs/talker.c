// Either side of a dialogue: each argument is one step.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ON(word) else if (!strcmp(*step, word))

int main(int argc, char **step) {
    char line[99];
    while (*++step) {
        if (**step == '=') puts(*step + 1), fflush(stdout);
        ON("unflushed") puts("lost");
        ON("hear") { if (!fgets(line, sizeof line, stdin)) return 8; }
        ON("reject") return 1;
        ON("crash") abort();
        ON("spin") for (;;) clock();
        ON("nap") sleep(1);
        ON("hang") sleep(60);
        ON("flood") for (;;) puts("again");
        ON("chatter") for (int i = 0; i < 1000; i++) fprintf(stderr, "%1000d", i);
    }
}
