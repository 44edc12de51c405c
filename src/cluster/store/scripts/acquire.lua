-- Founds the world if it is new, checks the caller against it, and gives it a region. Returns an empty list
-- if none is free.
local world_key, standbys_key = KEYS[2], KEYS[3]
local node, token, lease, url, scene, game, version, columns, rows, region_size = unpack(ARGV)
local last_region, now = columns * rows - 1, now_ms()

-- A commit must never be stopped half way for want of a permission.
local function check_permissions()
    local calls = {
        { 'HSET', world_key, 'a', 'b' }, { 'HDEL', world_key, 'a' },
        { 'RPUSH', world_key, 'a' }, { 'LTRIM', world_key, '0', '0' }, { 'RENAME', world_key, world_key },
        { 'UNLINK', world_key }, { 'SADD', world_key, 'a' }, { 'SREM', world_key, 'a' },
    }
    for _, call in ipairs(calls) do
        if not redis.acl_check_cmd(unpack(call)) then
            refuse('this Redis user may not use %s on its keys, which start with "tactus:"', call[1])
        end
    end
end

local function check_identity(stored)
    check_layout(stored[1])
    if stored[2] ~= scene then
        refuse('it was founded with another scene or other options (%s; this node has %s)', stored[2], scene)
    elseif stored[3] ~= game then
        refuse('it was founded with another game ("%s"; this node has "%s")', stored[3], game)
    elseif stored[5] ~= columns or stored[6] ~= rows or stored[7] ~= region_size then
        refuse('it has another grid (%sx%s regions of %s m; this node has %sx%s of %s m)',
            stored[5], stored[6], stored[7], columns, rows, region_size)
    end
end

-- Only the version that wrote a journal can replay it, and all nodes must agree on what their letters mean.
local function check_at_rest(stored_version)
    for region = 0, last_region do
        if get_number(region, 'deadline') > now then
            refuse('it is running another version (%s; this node is %s). Stop all of its nodes first',
                stored_version, version)
        end
    end
    for region = 0, last_region do
        if get_number(region, 'tick') > get_number(region, 'checkpoint') then
            refuse('region %d has a journal of another version (%s; this node is %s). Start the world with '
                .. 'that version, and stop it cleanly', region, stored_version, version)
        end
    end
end

local function choose_region()
    local free
    for region = 0, last_region do
        if get(region, 'node') == node then
            return region
        end
        if not free and get_number(region, 'deadline') <= now then
            free = region
        end
    end
    return free
end

-- Standbys ask often, and each write waits for the disk, so an entry is left alone while it is fresh.
local function list_standby(stands_by)
    local listed, is_fresh = redis.call('HGETALL', standbys_key), false
    for i = 1, #listed, 2 do
        local is_own, deadline = listed[i] == url, tonumber(listed[i + 1])
        if deadline <= now or (is_own and not stands_by) then
            redis.call('HDEL', standbys_key, listed[i])
        end
        is_fresh = is_fresh or (is_own and deadline > now + lease)
    end
    if stands_by and not is_fresh then
        redis.call('HSET', standbys_key, url, now + 2 * lease)
    end
end

check_permissions()
local stored = redis.call('HMGET', world_key, 'layout', 'scene', 'game', 'version', 'columns', 'rows', 'region_size')
if stored[1] then
    check_identity(stored)
    if stored[4] ~= version then
        check_at_rest(stored[4])
    end
elseif redis.call('EXISTS', KEYS[1]) == 1 then
    refuse('some of its keys are missing')
end
local region = choose_region()
list_standby(not region)
if not region then
    return {}
end

if stored[4] ~= version then
    redis.call('HSET', world_key, 'layout', LAYOUT, 'scene', scene, 'game', game, 'version', version,
        'columns', columns, 'rows', rows, 'region_size', region_size)
    -- A node of the old version may only have been frozen, and must not wake to write a journal.
    for other = 0, last_region do
        if get(other, 'token') then
            vacate(other)
        end
    end
end
local epoch = get_number(region, 'epoch') + 1
set(region, { node = node, token = token, url = url, epoch = epoch, deadline = now + lease, upload = '' })
return {
    region, epoch, get_number(region, 'tick'), get(region, 'checkpoint') and 1 or 0,
    get_number(region, 'checkpoint'), get_number(region, 'trimmed'), get_number(region, 'taken'),
}
