// Compares words with testlib's reader, doing the work that its wcmp does.
#include "testlib.h"

int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
    for (std::string wanted, found; !ans.seekEof() && !ouf.seekEof();) {
        ans.readWordTo(wanted);
        ouf.readWordTo(found);
        if (wanted != found) quitf(_wa, "a word differs");
    }
    quitf(ans.seekEof() && ouf.seekEof() ? _ok : _wa, "compared");
}
