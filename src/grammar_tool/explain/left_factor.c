/* Left factoring, by Algorithm 4.21 of Aho, Lam, Sethi and Ullman, "Compilers".
 *
 * While some right sides of A have a common prefix, the longest such α is taken out: A → α β | α γ
 * becomes A → α A' with A' → β | γ. The right sides are kept sorted, so that those with a common
 * prefix are neighbours.
 */
#include "draft.h"

typedef struct Choice {
    Symbols right;
    uint32_t place;  /* in the row as it was written */
    uint32_t common; /* how many symbols it shares with the one before it */
} Choice;

static uint32_t common_length(const Symbols *a, const Symbols *b) {
    uint32_t length = 0;
    while (length < MIN(a->count, b->count) && a->items[length] == b->items[length])
        length++;
    return length;
}

static int by_symbols(const void *first, const void *second) {
    const Symbols *a = &((const Choice *)first)->right, *b = &((const Choice *)second)->right;
    uint32_t at = common_length(a, b);
    if (at == MIN(a->count, b->count))
        return (int)a->count - (int)b->count;
    return (int)a->items[at]->index - (int)b->items[at]->index;
}

static int by_place(const void *a, const void *b) {
    return (int)((const Choice *)a)->place - (int)((const Choice *)b)->place;
}

/* Makes the group's first choice stand for all of them. As in the book, ε goes last. */
static void factor_group(Draft *draft, Row *row, Choice *group, uint32_t count) {
    uint32_t length = group[1].common, common = group->common;
    Row *helper = draft_helper(draft, row);
    qsort(group, count, sizeof *group, by_place);
    bool has_empty = false;
    for (const Choice *choice = group; choice < group + count; choice++) {
        has_empty |= choice->right.count == length;
        if (choice->right.count > length)
            draft_add(draft, helper, symbols_from(choice->right, length), (Symbols){0});
    }
    if (has_empty)
        draft_add(draft, helper, (Symbols){0}, (Symbols){0});

    Buffer step = {0};
    buffer_string(&step, "Took the prefix");
    for (uint32_t i = 0; i < length; i++)
        buffer_printf(&step, " %s", group->right.items[i]->name);
    buffer_printf(&step, " out of %u rules of %s, with %s.", count, row->left->name,
                  helper->left->name);
    draft_note(draft, text_keep(draft->result, &step));

    group->common = common;
    group->right.count = length;
    VECTOR_PUSH(&draft->result->arena, group->right, helper->left);
}

/* Where the run of choices with the longest common prefix starts, or NULL if none have any. */
static Choice *longest_group(Choice *choices, uint32_t count) {
    Choice *best = choices;
    for (Choice *choice = choices + 1; choice < choices + count; choice++)
        if (choice->common > best->common ||
            (choice->common == best->common && choice[-1].common < choice->common && best->common &&
             choice[-1].place < best[-1].place))
            best = choice;
    return best->common ? best - 1 : NULL;
}

static void factor_row(Draft *draft, Row *row) {
    Alternatives old = draft_take(draft, row);
    uint32_t count = old.count;
    Choice *choices = ARENA_ARRAY(&draft->result->arena, Choice, count);
    for (uint32_t i = 0; i < count; i++)
        choices[i] = (Choice){old.items[i], .place = i};
    qsort(choices, count, sizeof *choices, by_symbols);
    for (uint32_t i = 1; i < count; i++)
        choices[i].common = common_length(&choices[i - 1].right, &choices[i].right);

    for (Choice *group; (group = longest_group(choices, count));) {
        Choice *end = group + 2;
        while (end < choices + count && end->common == group[1].common)
            end++;
        factor_group(draft, row, group, end - group);
        memmove(group + 1, end, (choices + count - end) * sizeof *end);
        count -= end - group - 1;
    }
    qsort(choices, count, sizeof *choices, by_place);
    for (uint32_t i = 0; i < count; i++)
        draft_add(draft, row, choices[i].right, (Symbols){0});
}

void left_factor(Draft *draft) {
    for (Row *row = draft->first; row; row = row->next)
        factor_row(draft, row);
}
