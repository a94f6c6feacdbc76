// The usual testlib validator for tuple-sort.
#include "testlib.h"

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000000, "n");
    inf.readSpace();
    int m = inf.readInt(1, 10, "m");
    inf.readEoln();
    for (int i = 0; i < n; i++) {
        inf.readInts(m, 1, 9, "x");
        inf.readEoln();
    }
    inf.readEof();
}
