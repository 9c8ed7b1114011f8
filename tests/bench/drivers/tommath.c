/* Big numbers at work.
 * Usage: tommath keys COUNT [FIRST]   finds RSA keys of 2,048 bits, and signs with each
 *        tommath root DIGITS          prints the square root of 2
 */
#include "input.h"
#include "tommath.h"

#include <string.h>

/* The library calls other systems' sources of randomness in dead code, which clang -O0 keeps. */
#define UNAVAILABLE(name) mp_err name(void *bytes, size_t count) { return MP_ERR; }
UNAVAILABLE(s_read_arc4random)
UNAVAILABLE(s_read_wincsp)
UNAVAILABLE(s_read_ltm_rng)

#define TRY(call) require((call) == MP_OKAY, #call)

/* The first number from 3^exponent on that passes a test of Miller and Rabin's. */
static void find_prime(uint32_t exponent, mp_int *prime) {
    mp_int base;
    TRY(mp_init_u32(&base, 3));
    TRY(mp_expt_u32(&base, exponent, prime));
    for (mp_bool is_prime = MP_NO; !is_prime;) {
        mp_bool has_small_factor;
        TRY(mp_add_d(prime, 2, prime));
        TRY(mp_prime_is_divisible(prime, &has_small_factor));
        if (!has_small_factor)
            TRY(mp_prime_miller_rabin(prime, &base, &is_prime));
    }
    mp_clear(&base);
}

static void print(const mp_int *number) {
    TRY(mp_fwrite(number, 10, stdout));
    putchar('\n');
}

static void sign_with_new_key(uint32_t number) {
    mp_int p, q, modulus, public, private, message;
    TRY(mp_init_multi(&p, &q, &modulus, &public, &private, &message, NULL));
    find_prime(645 - number, &p);
    find_prime(646 + number, &q);
    TRY(mp_mul(&p, &q, &modulus));
    TRY(mp_decr(&p));
    TRY(mp_decr(&q));
    TRY(mp_lcm(&p, &q, &private));
    mp_set_u32(&public, 65537);
    TRY(mp_invmod(&public, &private, &private));
    TRY(mp_read_radix(&message, "ThisIsTheMessageThatIsSigned", 64));
    TRY(mp_exptmod(&message, &private, &modulus, &p));
    TRY(mp_exptmod(&p, &public, &modulus, &q));
    require(mp_cmp(&q, &message) == MP_EQ, "verifying the signature");
    print(&p);
    mp_clear_multi(&p, &q, &modulus, &public, &private, &message, NULL);
}

static void print_root(uint32_t digits) {
    mp_int number;
    TRY(mp_init_u32(&number, 100));
    TRY(mp_expt_u32(&number, digits, &number));
    TRY(mp_mul_2(&number, &number));
    TRY(mp_sqrt(&number, &number));
    print(&number);
    mp_clear(&number);
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "usage");
    uint32_t first = argc == 4 ? (uint32_t)strtoul(argv[3], NULL, 10) : 0;
    uint32_t amount = (uint32_t)strtoul(argv[2], NULL, 10);
    if (strcmp(argv[1], "root") == 0)
        print_root(amount);
    else
        for (uint32_t number = first; number < first + amount; number++)
            sign_with_new_key(number);
}
