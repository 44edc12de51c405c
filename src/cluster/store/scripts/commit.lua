-- Records a region's ticks, carries out their deeds, and returns the next letters of its inbox.
local world_key, directory_key, contacts_key, breaches_key, journal_key, holdings_key, checkpoint_key,
    census_key, new_checkpoint_key, new_census_key = unpack(KEYS, 2, 11)
local FIRST_INBOX = 12
local here, deeds, contacts, records = tonumber(ARGV[1]), ARGV[4], ARGV[5], ARGV[6]
local entity_count, fetched, most_letters = ARGV[7], tonumber(ARGV[8]), tonumber(ARGV[9])
local switches, checkpoint_tick, checkpoint_taken, piece_count =
    ARGV[10] ~= nil, tonumber(ARGV[10]), tonumber(ARGV[11]), tonumber(ARGV[12])

-- The first breaches tell what went wrong; the rest follow from them.
local KEPT_BREACHES = 100

local function call_in_chunks(command, key, words)
    for first = 1, #words, CHUNK do
        redis.call(command, key, unpack(words, first, math.min(first + CHUNK - 1, #words)))
    end
end

local function write_changes(key, changes)
    local kept, gone = {}, {}
    for field, value in pairs(changes) do
        if value then
            kept[#kept + 1] = field
            kept[#kept + 1] = value
        else
            gone[#gone + 1] = field
        end
    end
    call_in_chunks('HSET', key, kept)
    call_in_chunks('HDEL', key, gone)
end

local function read_records(taken)
    local journal, holdings, at = {}, {}, 1
    while at <= #records do
        local n = #journal + 1
        taken, journal[n], holdings[n], at = struct.unpack('<I8I4c0I4c0', records, at)
    end
    return journal, holdings, taken
end

local function keep_last(key, count)
    if count > 0 then
        redis.call('LTRIM', key, -count, -1)
    else
        redis.call('UNLINK', key)
    end
end

fence()
local inbox_key, trimmed = KEYS[FIRST_INBOX + here], get_number(here, 'trimmed')
local journal, holdings, taken = read_records(get_number(here, 'taken'))
local outcome = judge(read_deeds(deeds), contacts, here, #KEYS - FIRST_INBOX + 1, get_number(here, 'tick'),
    directory_key, contacts_key)
insist(taken <= get_number(here, 'posted') and fetched >= trimmed, 'the position in the inbox is impossible')
if switches then
    insist(get(here, 'upload') == ARGV[10] and redis.call('LLEN', new_checkpoint_key) == piece_count
        and redis.call('LLEN', new_census_key) == piece_count, 'the checkpoint is not all here')
    insist(checkpoint_tick <= outcome.tick and checkpoint_tick >= get_number(here, 'checkpoint')
        and checkpoint_taken <= taken and checkpoint_taken >= trimmed, 'the checkpoint is outside the journal')
end

-- Reading each key first makes one of the wrong type fail here, and not half way through the writes.
local breach_room = KEPT_BREACHES - redis.call('LLEN', breaches_key)
for _, key in ipairs({ journal_key, holdings_key, inbox_key }) do
    redis.call('LLEN', key)
end
for region in pairs(outcome.letters) do
    redis.call('LLEN', KEYS[FIRST_INBOX + region])
end
for name, amount in pairs(outcome.totals) do
    outcome.totals[name] = (redis.call('HGET', world_key, name) or 0) + amount
end

call_in_chunks('RPUSH', journal_key, journal)
call_in_chunks('RPUSH', holdings_key, holdings)
write_changes(directory_key, outcome.entries)
call_in_chunks('SADD', contacts_key, outcome.opened)
call_in_chunks('SREM', contacts_key, outcome.closed)
write_changes(world_key, outcome.totals)
for region, letters in pairs(outcome.letters) do
    call_in_chunks('RPUSH', KEYS[FIRST_INBOX + region], letters)
    set(region, { posted = get_number(region, 'posted') + #letters })
end
for i = 1, math.min(#outcome.breaches, breach_room) do
    redis.call('RPUSH', breaches_key, outcome.breaches[i])
end
set(here, { tick = outcome.tick, taken = taken, entities = entity_count, deadline = now_ms() + ARGV[3] })

local first = fetched - trimmed
local letters = redis.call('LRANGE', inbox_key, first, first + most_letters - 1)
if switches then
    redis.call('RENAME', new_checkpoint_key, checkpoint_key)
    redis.call('RENAME', new_census_key, census_key)
    keep_last(journal_key, outcome.tick - checkpoint_tick)
    keep_last(holdings_key, outcome.tick - checkpoint_tick)
    keep_last(inbox_key, get_number(here, 'posted') - checkpoint_taken)
    set(here, { checkpoint = checkpoint_tick, trimmed = checkpoint_taken, upload = '' })
end
return letters
