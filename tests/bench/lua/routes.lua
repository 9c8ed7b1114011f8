-- Finds the cheapest routes over rough ground by Dijkstra's method: integers, arrays, a heap.
math.randomseed(4)

local side = 150
local cost = {}
for cell = 1, side * side do cost[cell] = math.random(8) == 1 and 60 or math.random(9) end

local function push(heap, key)
  local at = #heap + 1
  while at > 1 and heap[at // 2] > key do
    heap[at] = heap[at // 2]
    at = at // 2
  end
  heap[at] = key
end

local function pop(heap)
  local top, key = heap[1], table.remove(heap)
  local size, at = #heap, 1
  while 2 * at <= size do
    local child = 2 * at
    if child < size and heap[child + 1] < heap[child] then child = child + 1 end
    if heap[child] >= key then break end
    heap[at], at = heap[child], child
  end
  if size > 0 then heap[at] = key end
  return top
end

-- A key holds the distance above the cell's number, so that keys sort by distance.
local function distances_from(start)
  local distance, heap = { [start] = 0 }, { start }
  local function relax(cell, so_far)
    local through = so_far + cost[cell]
    if through < (distance[cell] or math.maxinteger) then
      distance[cell] = through
      push(heap, through << 20 | cell)
    end
  end
  while #heap > 0 do
    local key = pop(heap)
    local cell, so_far = key & 0xfffff, key >> 20
    if so_far == distance[cell] then
      if cell > side then relax(cell - side, so_far) end
      if cell <= side * side - side then relax(cell + side, so_far) end
      if cell % side ~= 1 then relax(cell - 1, so_far) end
      if cell % side ~= 0 then relax(cell + 1, so_far) end
    end
  end
  return distance
end

for _ = 1, 4 do
  local start = math.random(side * side)
  local farthest, total = 0, 0
  for _, distance in ipairs(distances_from(start)) do
    farthest, total = math.max(farthest, distance), total + distance
  end
  print(start, farthest, total)
end
