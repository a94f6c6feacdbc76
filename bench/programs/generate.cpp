// The largest tuple-sort test, from testlib's generator and printf.
#include "testlib.h"

int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    printf("1000000 10\n");
    for (int i = 1; i <= 10000000; i++) printf("%d%c", rnd.next(1, 9), i % 10 ? ' ' : '\n');
}
