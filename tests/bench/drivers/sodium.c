/* Puts standard input through one of libsodium's constructions, as messages of 16 KiB, and prints
 * a digest of the results. What is sealed or signed is also opened or verified.
 * Usage: sodium CONSTRUCTION ROUNDS
 */
#include "input.h"

#include <sodium.h>
#include <string.h>

enum { MESSAGE_SIZE = 16 << 10, PASSWORD_SIZE = 20, PASSWORD_MEMORY = 32 << 20 };

static const unsigned char nonce[32] = "a nonce, and a salt";
static unsigned char result[MESSAGE_SIZE + 64], opened[MESSAGE_SIZE];

/* Each result's first bytes are mixed into the next key, so the last key depends on them all. */
static unsigned char key[32];

static void secretbox(const unsigned char *message) {
    crypto_secretbox_easy(result, message, MESSAGE_SIZE, nonce, key);
    require(!crypto_secretbox_open_easy(opened, result, MESSAGE_SIZE + crypto_secretbox_MACBYTES,
                                        nonce, key),
            "opening");
}

static void chacha20poly1305(const unsigned char *message) {
    unsigned char *tag = result, *text = result + crypto_aead_chacha20poly1305_ietf_ABYTES;
    crypto_aead_chacha20poly1305_ietf_encrypt_detached(text, tag, NULL, message, MESSAGE_SIZE, NULL,
                                                       0, NULL, nonce, key);
    require(!crypto_aead_chacha20poly1305_ietf_decrypt_detached(opened, NULL, text, MESSAGE_SIZE,
                                                                tag, NULL, 0, nonce, key),
            "decrypting");
}

static void aes256gcm(const unsigned char *message) {
    unsigned char *tag = result, *text = result + crypto_aead_aes256gcm_ABYTES;
    require(crypto_aead_aes256gcm_is_available(), "finding AES-NI");
    crypto_aead_aes256gcm_encrypt_detached(text, tag, NULL, message, MESSAGE_SIZE, NULL, 0, NULL,
                                           nonce, key);
    require(!crypto_aead_aes256gcm_decrypt_detached(opened, NULL, text, MESSAGE_SIZE, tag, NULL, 0,
                                                    nonce, key),
            "decrypting");
}

static void blake2b(const unsigned char *message) {
    crypto_generichash(result, sizeof key, message, MESSAGE_SIZE, key, sizeof key);
}

static void argon2id(const unsigned char *message) {
    require(!crypto_pwhash(result, sizeof key, (const char *)message, PASSWORD_SIZE, key, 3,
                           PASSWORD_MEMORY, crypto_pwhash_ALG_ARGON2ID13),
            "hashing");
}

static void scrypt(const unsigned char *message) {
    require(!crypto_pwhash_scryptsalsa208sha256(result, sizeof key, (const char *)message,
                                                PASSWORD_SIZE, key, 1 << 20, PASSWORD_MEMORY),
            "hashing");
}

static void ed25519(const unsigned char *message) {
    unsigned char public_key[crypto_sign_PUBLICKEYBYTES], secret_key[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, secret_key, key);
    crypto_sign_detached(result, NULL, message, MESSAGE_SIZE, secret_key);
    require(!crypto_sign_verify_detached(result, message, MESSAGE_SIZE, public_key), "verifying");
}

typedef struct {
    const char *name;
    void (*process)(const unsigned char *message);
    int is_slow; /* by design, so it takes only the first message */
} Construction;

static const Construction constructions[] = {
    {"secretbox", secretbox, 0}, {"chacha20poly1305", chacha20poly1305, 0},
    {"aes256gcm", aes256gcm, 0}, {"blake2b", blake2b, 0},
    {"argon2id", argon2id, 1},   {"scrypt", scrypt, 1},
    {"ed25519", ed25519, 0},
};

int main(int argc, char **argv) {
    require(argc == 3 && sodium_init() == 0, "starting");
    const Construction *chosen = NULL;
    for (size_t i = 0; i < sizeof constructions / sizeof *constructions; i++)
        if (strcmp(argv[1], constructions[i].name) == 0)
            chosen = &constructions[i];
    require(chosen != NULL, "finding the construction");
    Input input = read_input();
    size_t size = chosen->is_slow ? MESSAGE_SIZE : input.size;
    for (long rounds = strtol(argv[2], NULL, 10); rounds > 0; rounds--) {
        for (size_t at = 0; at + MESSAGE_SIZE <= size; at += MESSAGE_SIZE) {
            chosen->process(input.bytes + at);
            for (size_t i = 0; i < sizeof key; i++)
                key[i] ^= result[i];
        }
    }
    char text[2 * sizeof key + 1];
    puts(sodium_bin2hex(text, sizeof text, key, sizeof key));
    free(input.bytes);
}
