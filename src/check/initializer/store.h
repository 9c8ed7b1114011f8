/* Collects what an initializer stores, in the order written, and makes an Initializer of it. */
#ifndef LRCC_CHECK_STORE_H
#define LRCC_CHECK_STORE_H

#include "check/checker.h"

typedef enum StoreKind {
    STORE_VALUE,
    STORE_CLEAR, /* a new pair of braces starts the part afresh (C17 6.7.9p19) */
    STORE_SELECT /* a member of a union is about to be stored: any other is then forgotten */
} StoreKind;

typedef struct Store {
    StoreKind kind;
    uint32_t order;
    uint64_t offset, size;
    const Member *member; /* the bit-field, or the one selected */
    union {
        AstExpr *value;
        const Record *record; /* the union's */
    };
    InitialAddress address; /* what a static value came to */
} Store;

typedef struct Stores {
    Checker *checker;
    Initializer *result;
    bool is_static;
    bool is_lasting;     /* the data will be read after the tree has gone */
    uint64_t end;        /* of the furthest store so far */
    bool has_overridden; /* some store began before `end` */
    VECTOR(Store) kept;
    Map selections; /* by union, a map from offset to the member in use */
    uint8_t *data;  /* of a static object */
    uint64_t capacity;
} Stores;

void store_apply(Stores *stores, const Store *store);
void store_finish(Stores *stores);

#endif
