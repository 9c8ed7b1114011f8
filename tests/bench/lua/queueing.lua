-- Simulates the customers of a shop, each as a coroutine: closures, methods, garbage.
math.randomseed(3)

local now, calendar = 0, {}

local function schedule(delay, process)
  local due = calendar[now + delay] or {}
  calendar[now + delay] = due
  due[#due + 1] = process
end

local function wait(ticks)
  schedule(ticks, coroutine.running())
  coroutine.yield()
end

local Counter = {}
Counter.__index = Counter

function Counter.new(name, clerks, longest_service)
  return setmetatable({ name = name, free = clerks, longest_service = longest_service,
                        queue = {}, served = 0, waited = 0 }, Counter)
end

function Counter:serve()
  local arrived = now
  if self.free > 0 then
    self.free = self.free - 1
  else
    table.insert(self.queue, (coroutine.running()))
    coroutine.yield()
  end
  self.waited = self.waited + now - arrived
  wait(math.random(self.longest_service))
  self.served = self.served + 1
  if #self.queue > 0 then schedule(1, table.remove(self.queue, 1)) else self.free = self.free + 1 end
end

function Counter:__tostring()
  return ("%-8s served %6d, mean wait %.3f"):format(self.name, self.served, self.waited / self.served)
end

local bakery, butcher, till = Counter.new("bakery", 2, 9), Counter.new("butcher", 3, 24),
                              Counter.new("till", 4, 16)
local declined = 0

local function shop(errands)
  for _, counter in ipairs(errands) do
    wait(math.random(20))
    counter:serve()
  end
  local paid = pcall(function()
    till:serve()
    if math.random(50) == 1 then error({ reason = "card declined" }) end
  end)
  if not paid then declined = declined + 1 end
end

schedule(0, coroutine.create(function()
  for _ = 1, 18000 do
    local errands = {}
    if math.random(3) > 1 then errands[#errands + 1] = bakery end
    if math.random(2) > 1 then errands[#errands + 1] = butcher end
    schedule(1, coroutine.create(function() shop(errands) end))
    wait(math.random(5))
  end
end))

while next(calendar) do
  for _, process in ipairs(calendar[now] or {}) do assert(coroutine.resume(process)) end
  calendar[now] = nil
  now = now + 1
end
print(bakery)
print(butcher)
print(till)
print(now, declined)
