-- Keeps a school's records: objects with methods, closures, sorting, patterns and formatting.
math.randomseed(7)

local Pupil = {}
Pupil.__index = Pupil

function Pupil.new(name, year) return setmetatable({ name = name, year = year, marks = {} }, Pupil) end
function Pupil:add(subject, mark) self.marks[subject] = (self.marks[subject] or mark) * 0.75 + mark / 4 end

function Pupil:mean()
  local sum, count = 0, 0
  for _, mark in pairs(self.marks) do sum, count = sum + mark, count + 1 end
  return count > 0 and sum / count or 0
end

local function name()
  local syllables = {}
  for i = 1, math.random(2, 4) do
    syllables[i] = string.char(math.random(98, 122)) .. ("aeiou"):sub(i, i)
  end
  return (table.concat(syllables):gsub("^%l", string.upper))
end

local subjects = { "art", "biology", "history", "latin", "music", "physics" }
local pupils, register = {}, {}
for i = 1, 4000 do pupils[i] = Pupil.new(name(), i % 7 + 1) end
for _ = 1, 30000 do
  register[#register + 1] = ("%d;%s;%d"):format(math.random(#pupils), subjects[math.random(6)],
                                                math.random(100))
end
for number, subject, mark in table.concat(register, "\n"):gmatch("(%d+);(%a+);(%d+)") do
  pupils[tonumber(number)]:add(subject, tonumber(mark))
end
table.sort(pupils, function(a, b) return a:mean() > b:mean() end)

local function grades()
  return coroutine.wrap(function()
    for _, pupil in ipairs(pupils) do coroutine.yield(pupil.year .. "/" .. pupil:mean() // 10) end
  end)
end

local tally, kinds = {}, 0
for grade in grades() do
  if not tally[grade] then kinds = kinds + 1 end
  tally[grade] = (tally[grade] or 0) + 1
end
print(pupils[1].name, kinds)
