-- What every script starts with. A script that fails keeps its earlier writes, so each checks before it writes.

local LAYOUT = '1'

local function now_ms()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function refuse(format, ...)
    error(redis.error_reply('REFUSED ' .. string.format(format, ...)))
end

local function check_layout(layout)
    if layout ~= LAYOUT then
        refuse('it is stored in layout %s, and this release reads layout %s', layout, LAYOUT)
    end
end

-- KEYS[1] holds the fields of all regions, each under its region's number and a colon.
local function get(region, field)
    return redis.call('HGET', KEYS[1], region .. ':' .. field)
end

local function get_number(region, field)
    return tonumber(get(region, field)) or 0
end

local function set(region, fields)
    local words = {}
    for field, value in pairs(fields) do
        words[#words + 1] = region .. ':' .. field
        words[#words + 1] = value
    end
    redis.call('HSET', KEYS[1], unpack(words))
end

-- The arguments of a holder's scripts start with its region, its token and its lease in milliseconds.
local function fence()
    if get(ARGV[1], 'token') ~= ARGV[2] then
        error(redis.error_reply('DEPOSED by another token'))
    end
end

-- For what only a holder whose memory has parted from these records could get wrong.
local function insist(holds, otherwise)
    if not holds then
        refuse('a commit for region %s does not fit what is stored: %s', ARGV[1], otherwise)
    end
end

local function renew()
    set(ARGV[1], { deadline = now_ms() + ARGV[3] })
end

local function vacate(region)
    set(region, { token = '', node = '', url = '', deadline = 0 })
end
