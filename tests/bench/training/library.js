// Runs a lending library: objects, closures, sorting, strings and regular expressions.
var SYLLABLES = ["an", "bel", "cor", "dun", "el", "fir", "gol", "hur"], seed = 11;

/** @param {number} limit */
function below(limit) {
    seed = seed * 75 % 65537;
    return seed % limit;
}

/** @param {number} length @returns {string} */
function phrase(length) {
    return length ? SYLLABLES[below(8)] + (below(3) ? "" : " ") + phrase(length - 1) : "";
}

/** @type {Record<string, number>} */
var uses = {};
/** @type {{title: string, loans: number, fine: number}[]} */
var books = [];
for (var number = 0; number < 1500; number++)
    books.push({title: phrase(4 + below(6)), loans: 0, fine: 0});
for (var day = 0; day < 20000; day++) {
    var book = books[below(books.length)];
    book.loans++;
    book.fine += Math.max(0, below(30) - 21) * 0.25;
    (book.title.match(/[a-z]+/g) || []).forEach(function (word) {
        uses[word] = (uses[word] || 0) + 1;
    });
}
books.sort(function (a, b) { return b.loans - a.loans || b.fine - a.fine; });
console.log(Object.keys(uses).length, books.slice(0, 3).map(function (each) {
    return each.title.toUpperCase();
}).join(", "));
