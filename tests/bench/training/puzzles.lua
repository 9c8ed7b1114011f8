-- Small numerical exercises: a sieve, edit distances, queens, and planets that pull each other.
local function count_primes(limit)
  local is_composite, count = {}, 0
  for n = 1, limit do is_composite[n] = false end
  for n = 2, limit do
    if not is_composite[n] then
      count = count + 1
      for multiple = n * n, limit, n do is_composite[multiple] = true end
    end
  end
  return count
end

local function edit_distance(a, b)
  local row = {}
  for j = 1, #b + 1 do row[j] = j - 1 end
  for i = 1, #a do
    local below = { i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      below[j + 1] = math.min(row[j + 1] + 1, below[j] + 1, row[j] + change)
    end
    row = below
  end
  return row[#b + 1]
end

local function queens(all, columns, left, right)
  if columns == all then return 1 end
  local count, free = 0, all & ~(columns | left | right)
  while free > 0 do
    local bit = free & -free
    free = free - bit
    count = count + queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1)
  end
  return count
end

local function orbit(steps)
  local planets = {}
  for i = 1, 6 do planets[i] = { x = i, y = i % 2, speed = { x = 0.0, y = 1 / i } } end
  for _ = 1, steps do
    for _, a in ipairs(planets) do
      for _, b in ipairs(planets) do
        local x, y = b.x - a.x, b.y - a.y
        local pull = 0.01 / math.sqrt(x * x + y * y + 0.1)
        if a ~= b and pull < 1 then a.speed = { x = a.speed.x + x * pull, y = a.speed.y + y * pull } end
      end
      a.x, a.y = a.x + a.speed.x * 0.01, a.y + a.speed.y * 0.01
    end
  end
  return planets[1].x
end

print(count_primes(200000), edit_distance(("kitten"):rep(60), ("sitting"):rep(50)),
      queens(1023, 0, 0, 0), orbit(3000))
