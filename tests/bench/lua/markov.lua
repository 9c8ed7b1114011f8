-- Indexes a text, ranks its words and writes a new text from word pairs: patterns, hashing, sorting.
math.randomseed(2)

local syllables = { "an", "ber", "co", "di", "el", "for", "ing", "lo", "ma", "ne", "ost", "ru", "th" }
local vocabulary = {}
for i = 1, 3000 do
  local word = ""
  for _ = 1, 1 + #tostring(i) // 2 + math.random(0, 1) do
    word = word .. syllables[math.random(#syllables)]
  end
  vocabulary[i] = word
end

-- As in real prose, a few words make up most of the text.
local sentences = {}
for i = 1, 7000 do
  local words = {}
  for j = 1, math.random(4, 16) do
    words[j] = vocabulary[#vocabulary // math.random(#vocabulary) * math.random(3) % #vocabulary + 1]
  end
  sentences[i] = table.concat(words, " "):gsub("^%l", string.upper) .. "."
end
local text = table.concat(sentences, " ")

local counts, followers = {}, {}
local before, last = "", ""
for word in text:lower():gmatch("%a+") do
  counts[word] = (counts[word] or 0) + 1
  local pair = before .. " " .. last
  followers[pair] = followers[pair] or {}
  table.insert(followers[pair], word)
  before, last = last, word
end

local ranked = {}
for pair, words in pairs(followers) do ranked[#ranked + 1] = { pair = pair, count = #words } end
table.sort(ranked, function(a, b)
  if a.count ~= b.count then return a.count > b.count end
  return a.pair < b.pair
end)
for i = 1, 5 do
  local entry = ranked[i]
  print(("%-20s %6d %6d"):format(entry.pair, entry.count, counts[entry.pair:match("%a+$")]))
end

local hash = 0
before, last = "", ""
for _ = 1, 40000 do
  local choices = followers[before .. " " .. last] or vocabulary
  before, last = last, choices[math.random(#choices)]
  for i = 1, #last do hash = (hash * 31 + last:byte(i)) & 0xffffffff end
end
print(#ranked, hash)
