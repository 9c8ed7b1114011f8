// A spreadsheet, in ES5: formulas are parsed into closures, and recalculated after each edit.

/** @typedef {function(): number} Formula */
var COLUMNS = "ABCDEFGH", ROWS = 60, EDITS = 60;
/** @type {Object<string, Formula>} */
var cells = {};
/** @type {Object<string, number>} */
var values = {};
var seed = 1;

/** @param {number} limit */
function random(limit) {
    seed = seed * 16807 % 2147483647;
    return seed % limit;
}

/** @param {string} name @returns {number} */
function valueOfCell(name) {
    if (!(name in values)) {
        try {
            values[name] = cells[name]();
        } catch (error) {
            values[name] = 0;
        }
    }
    return values[name];
}

/** @param {string} operator @param {Formula} left @param {Formula} right @returns {Formula} */
function combine(operator, left, right) {
    switch (operator) {
    case "+": return function () { return left() + right(); };
    case "-": return function () { return left() - right(); };
    case "*": return function () { return left() * right() % 1000; };
    default: return function () {
        var divisor = Math.round(right());
        if (divisor === 0)
            throw new RangeError("division by zero");
        return left() / divisor;
    };
    }
}

/** @param {string} text @returns {Formula} */
function parse(text) {
    var tokens = text.match(/[A-Z]\d+|\d+|\S/g) || [], at = 0;
    /** @returns {Formula} */
    function operand() {
        var token = tokens[at++];
        if (token === "(") {
            var inner = chain("+-");
            at++;
            return inner;
        }
        var number = Number(token);
        return function () { return isNaN(number) ? valueOfCell(token) : number; };
    }
    /** @param {string} operators @returns {Formula} */
    function chain(operators) {
        var next = operators === "+-" ? chain.bind(null, "*/") : operand, formula = next();
        while (at < tokens.length && operators.indexOf(tokens[at]) >= 0)
            formula = combine(tokens[at++], formula, next());
        return formula;
    }
    return chain("+-");
}

/** Refers only to earlier rows. @param {number} row @param {number} depth @returns {string} */
function invent(row, depth) {
    if (depth > 0)
        return "(" + [invent(row, depth - 1), "+-*/"[random(4)], invent(row, random(depth))].join(" ") + ")";
    return row > 0 && random(3) ? COLUMNS[random(COLUMNS.length)] + random(row) : String(random(50));
}

/** @param {number} row */
function editRow(row) {
    COLUMNS.split("").forEach(function (column) { cells[column + row] = parse(invent(row, 3)); });
}

for (var row = 0; row < ROWS; row++)
    editRow(row);
for (var edit = 0; edit < EDITS; edit++) {
    editRow(random(ROWS));
    values = {};
    var results = Object.keys(cells).map(function (name) {
        return {name: name, value: Math.round(valueOfCell(name))};
    });
    var largest = results.filter(function (cell) { return cell.value > 500; });
    largest.sort(function (a, b) { return b.value - a.value || a.name.localeCompare(b.name); });
    console.log(JSON.stringify(largest.slice(0, 5)));
}
