#include "sum.h"

int main() { printf("%lld\n", sum(100)); }
