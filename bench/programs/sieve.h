// Work that a solution does before it reads its input: the smallest factors of numbers up to 10^6.
const int SIEVED = 1000000;
int smallest_factor[SIEVED + 1];

void fill_sieve() {
    for (int prime = 2; prime <= SIEVED; prime++) {
        if (smallest_factor[prime]) continue;
        for (int multiple = prime; multiple <= SIEVED; multiple += prime) {
            if (!smallest_factor[multiple]) smallest_factor[multiple] = prime;
        }
    }
}
