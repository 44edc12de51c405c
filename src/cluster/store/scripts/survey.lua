-- Returns the world's identity, a row for each region, and the standbys' URLs.
local world = redis.call('HMGET', KEYS[2], 'layout', 'scene', 'game', 'version', 'columns', 'rows', 'region_size')
if not world[1] then
    refuse('there is no such world')
end
check_layout(world[1])

local now, rows = now_ms(), {}
for region = 0, world[5] * world[6] - 1 do
    rows[region + 1] = {
        get_number(region, 'deadline') > now and get(region, 'url') or '',
        get_number(region, 'epoch'),
        get_number(region, 'tick'),
        get_number(region, 'checkpoint'),
        get_number(region, 'posted') - get_number(region, 'taken'),
        get_number(region, 'entities'),
    }
end
local listed, standbys = redis.call('HGETALL', KEYS[3]), {}
for i = 1, #listed, 2 do
    if tonumber(listed[i + 1]) > now then
        standbys[#standbys + 1] = listed[i]
    end
end
table.sort(standbys)
return { world[2], world[3], world[4], tonumber(world[5]), tonumber(world[6]), world[7], rows, standbys }
