-- Encodes a table of orders as JSON, parses it back and sums it: strings, tables, recursion.
math.randomseed(1)

local escapes = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }
local unescapes = { ['"'] = '"', ["\\"] = "\\", n = "\n" }

local function encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('["\\\n]', escapes) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if #value > 0 then
    for i, item in ipairs(value) do parts[i] = encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = encode(key) .. ": " .. encode(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function decode_string(text, at)
  local parts = {}
  while true do
    local plain, stop, after = text:match('^([^"\\]*)(.)()', at)
    parts[#parts + 1] = plain
    if stop == '"' then return table.concat(parts), after end
    parts[#parts + 1] = unescapes[text:sub(after, after)]
    at = after + 1
  end
end

local function decode(text, at)
  at = text:find("%S", at)
  local first = text:sub(at, at)
  if first == '"' then return decode_string(text, at + 1) end
  if first ~= "[" and first ~= "{" then
    local word, after = text:match("^([%w.+-]+)()", at)
    return tonumber(word) or word == "true", after
  end
  local result = {}
  repeat
    local key = #result + 1
    if first == "{" then key, at = decode(text, at + 1) end
    result[key], at = decode(text, at + 1)
  until text:byte(at) ~= 44
  return result, at + 1
end

local products = { "kettle", 'ruler, 12"', "lamp", "desk\\chair", "notebook", "cable" }
local orders = {}
for id = 1, 1500 do
  local lines = {}
  for i = 1, math.random(5) do
    lines[i] = { product = products[math.random(#products)], count = math.random(9),
                 cents = math.random(100, 9999) }
  end
  orders[id] = { id = id, paid = id % 3 > 0, lines = lines,
                 address = ("%d High Street\nFloor %d"):format(math.random(200), id % 7) }
end

local text = encode(orders)
local parsed = decode(text, 1)
assert(encode(parsed) == text)
local total = 0
for _, order in ipairs(parsed) do
  for _, line in ipairs(order.lines) do
    if order.paid then total = total + line.count * line.cents end
  end
end
print(#text, total)
