-- Renders shiny spheres as text: floating point, metamethods, many small objects.
local Vector = {}
Vector.__index = Vector

local function vector(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__mul(a, k) return vector(a.x * k, a.y * k, a.z * k) end
function Vector:dot(other) return self.x * other.x + self.y * other.y + self.z * other.z end
function Vector:unit() return self * (1 / math.sqrt(self:dot(self))) end

local spheres = { { centre = vector(0, -1001, 0), radius = 1000, shine = 0.1 } }
for i = 1, 6 do
  spheres[#spheres + 1] = { centre = vector(i * 1.3 - 4.5, i % 2 - 0.4, 5 + i % 3), radius = 0.6,
                            shine = i / 8 }
end
local light = vector(-1, 2, -1.5):unit()

local function nearest_hit(origin, direction)
  local nearest, distance = nil, math.huge
  for _, sphere in ipairs(spheres) do
    local offset = sphere.centre - origin
    local along = offset:dot(direction)
    local square = along * along - offset:dot(offset) + sphere.radius ^ 2
    if square > 0 then
      local reach = along - math.sqrt(square)
      if reach > 1e-6 and reach < distance then nearest, distance = sphere, reach end
    end
  end
  return nearest, distance
end

local function brightness(origin, direction, depth)
  local sphere, distance = nearest_hit(origin, direction)
  if not sphere then return 0.2 * math.max(direction.y, 0) end
  local point = origin + direction * distance
  local normal = (point - sphere.centre):unit()
  local lit = nearest_hit(point, light) and 0 or math.max(normal:dot(light), 0)
  if depth == 0 then return lit end
  local mirrored = brightness(point, direction - normal * (2 * direction:dot(normal)), depth - 1)
  return lit * (1 - sphere.shine) + mirrored * sphere.shine
end

local shades, width, height, sum = " .:-=+*#%@", 140, 56, 0
for row = 1, height do
  local line = {}
  for column = 1, width do
    local direction = vector((column / width - 0.5) * 1.6, 0.4 - row / height * 0.8, 1):unit()
    local value = brightness(vector(0, 0, 0), direction, 3)
    local shade = math.min(math.floor(value * #shades) + 1, #shades)
    line[column], sum = shades:sub(shade, shade), sum + value
  end
  print(table.concat(line))
end
print(("%.12f"):format(sum))
