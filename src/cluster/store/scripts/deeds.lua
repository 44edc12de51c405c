-- Works out what a commit's deeds come to, and writes nothing. The bytes are those of batch.c and layout.h.

local SPAWN, DESPAWN, HAND_OFF, CLAIM, ARRIVE, MAIL, FORWARD, APPLY_MAIL, TICK, POST = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
local HANDOFF_LETTER, GRANT_LETTER, REFUSAL_LETTER, MAIL_LETTER, NOTE_LETTER = 1, 2, 3, 4, 5
local ENTRY, LIFE_SIZE = '<I4I4I4I4I4', 20

-- Lua's stack takes a few thousand arguments. This is even, so a field stays with its value.
local CHUNK = 2000

local function id_of(life)
    return string.sub(life, 1, 16)
end

local function incarnation_of(life)
    return (struct.unpack('<I4', life, 17))
end

local function uuid(life)
    local b, a, d, c = struct.unpack('<I4I4I4I4', life)
    local digits = bit.tohex(a) .. bit.tohex(b) .. bit.tohex(c) .. bit.tohex(d)
    return (string.gsub(digits, '(........)(....)(....)(....)', '%1-%2-%3-%4-', 1))
end

-- Every deed has one shape: a kind, a number, some lives and a payload.
local function read_deeds(bytes)
    local deeds, at = {}, 1
    while at <= #bytes do
        local kind, number, count, size, first = struct.unpack('<BI4I4I4', bytes, at)
        local deed = { kind = kind, number = number }
        for i = 1, count do
            deed[i] = string.sub(bytes, first, first + LIFE_SIZE - 1)
            first = first + LIFE_SIZE
        end
        at = first + size
        deed.payload = string.sub(bytes, first, at - 1)
        deeds[#deeds + 1] = deed
    end
    assert(at == #bytes + 1, 'the deeds are cut short')
    return deeds
end

-- Returns the answers to a command that takes many fields, in their order.
local function ask_in_chunks(command, key, fields)
    local answers = {}
    for first = 1, #fields, CHUNK do
        local some = redis.call(command, key, unpack(fields, first, math.min(first + CHUNK - 1, #fields)))
        for i = 1, #some do
            answers[first + i - 1] = some[i]
        end
    end
    return answers
end

local function fetch_entries(deeds, directory_key)
    local ids, entries = {}, {}
    for _, deed in ipairs(deeds) do
        for i = 1, #deed do
            ids[#ids + 1] = id_of(deed[i])
        end
    end
    for i, bytes in ipairs(ask_in_chunks('HMGET', directory_key, ids)) do
        entries[ids[i]] = bytes or nil
    end
    return entries
end

-- A crowd has far more contacts than deeds, so they have a list and a lean loop of their own. Each is two
-- lives, and a byte that is 1 for a start. Returns the pairs that have opened, and those that have closed.
local function judge_contacts(bytes, contacts_key, count, breach)
    local PAIR_SIZE, sub, byte = 2 * LIFE_SIZE, string.sub, string.byte
    local names, is_open, starts, stops = {}, {}, 0, 0
    for i = 1, #bytes / (PAIR_SIZE + 1) do
        names[i] = sub(bytes, i * (PAIR_SIZE + 1) - PAIR_SIZE, i * (PAIR_SIZE + 1) - 1)
    end
    local was_open = ask_in_chunks('SMISMEMBER', contacts_key, names)
    for i, pair in ipairs(names) do
        local opens = byte(bytes, i * (PAIR_SIZE + 1))
        if opens == (is_open[pair] or was_open[i]) then
            breach('C3', opens == 1 and '%s and %s started twice' or '%s and %s stopped with no start', uuid(pair),
                uuid(sub(pair, LIFE_SIZE + 1)))
        else
            is_open[pair], starts, stops = opens, starts + opens, stops + 1 - opens
        end
    end
    if #names > 0 then
        count('starts', starts)
        count('stops', stops)
    end
    local opened, closed = {}, {}
    for pair, opens in pairs(is_open) do
        local list = opens == 1 and opened or closed
        list[#list + 1] = pair
    end
    return opened, closed
end

-- `entries` of the result holds those that have changed, with false for what is gone.
local function judge(deeds, contacts, here, region_count, tick, directory_key, contacts_key)
    local stored_entries = fetch_entries(deeds, directory_key)
    local entries, letters, totals, breaches = {}, {}, {}, {}

    local function count(name, amount)
        totals[name] = (totals[name] or 0) + amount
    end

    local function breach(rule, format, ...)
        breaches[#breaches + 1] = string.format('%s: region %d, tick %d: ' .. format, rule, here, tick + 1, ...)
    end

    local function find(life)
        local id = id_of(life)
        if entries[id] == nil and stored_entries[id] then
            local region, incarnation, sent, applied, travels = struct.unpack(ENTRY, stored_entries[id])
            entries[id] = { region = region, incarnation = incarnation, sent = sent, applied = applied,
                travels = travels }
        end
        return entries[id]
    end

    -- An incarnation of 0 is one that is not known, and matches any.
    local function find_living(life)
        local entry, incarnation = find(life), incarnation_of(life)
        return entry and (entry.incarnation == incarnation or entry.incarnation * incarnation == 0) and entry
    end

    local function find_own(life, travels, verb)
        local entry = find_living(life)
        if entry and entry.region == here and entry.travels == travels then
            return entry
        end
        local truth = not entry and 'does not exist'
            or string.format(entry.travels == 1 and 'is on its way to region %d' or 'is in region %d', entry.region)
        breach('C1', '%s %s, which %s', verb, uuid(life), truth)
    end

    local function enter(life, region, travels)
        entries[id_of(life)] = { region = region, incarnation = incarnation_of(life), sent = 0, applied = 0,
            travels = travels }
        count('spawned', 1)
    end

    local function post(region, kind, number, lives, payload)
        assert(region < region_count, 'a letter is for no region')
        letters[region] = letters[region] or {}
        table.insert(letters[region], struct.pack('<I4I4I4I4', kind, here, number, #lives)
            .. table.concat(lives) .. payload)
    end

    local function post_mail(entry, number, deed)
        local life = id_of(deed[1]) .. struct.pack('<I4', entry.incarnation)
        post(entry.region, MAIL_LETTER, number, { life }, deed.payload)
    end

    local rules = {}

    rules[SPAWN] = function(deed)
        if find(deed[1]) then
            return breach('C1', 'spawned %s, which exists', uuid(deed[1]))
        end
        enter(deed[1], here, 0)
    end

    rules[DESPAWN] = function(deed)
        local entry = find_own(deed[1], 0, 'despawned')
        if entry then
            entries[id_of(deed[1])] = false
            count('despawned', 1)
            count('mail_dropped', entry.sent - entry.applied)
        end
    end

    rules[HAND_OFF] = function(deed)
        for _, life in ipairs(deed) do
            local entry = find_own(life, 0, 'handed off')
            if entry then
                entry.region, entry.travels = deed.number, 1
            end
        end
        count('handoffs', 1)
        post(deed.number, HANDOFF_LETTER, 0, deed, deed.payload)
    end

    rules[CLAIM] = function(deed)
        for _, life in ipairs(deed) do
            if find(life) then
                count('claims_refused', 1)
                return post(here, REFUSAL_LETTER, 0, deed, deed.payload)
            end
        end
        for _, life in ipairs(deed) do
            enter(life, deed.number, 1)
        end
        post(deed.number, GRANT_LETTER, 0, deed, deed.payload)
    end

    rules[ARRIVE] = function(deed)
        local entry = find_own(deed[1], 1, 'took in')
        if entry then
            entry.incarnation, entry.travels = incarnation_of(deed[1]), 0
            if deed.number ~= entry.applied then
                breach('C2', '%s came with %d letters applied, not %d', uuid(deed[1]), deed.number, entry.applied)
            end
        end
    end

    rules[POST] = function(deed)
        post(deed.number, NOTE_LETTER, 0, deed, deed.payload)
    end

    rules[MAIL] = function(deed)
        local entry = find_living(deed[1])
        count('mail_sent', 1)
        if not entry then
            return count('mail_dropped', 1)
        end
        entry.sent = entry.sent + 1
        post_mail(entry, entry.sent, deed)
    end

    -- Mail whose target has died was counted at the despawn.
    rules[FORWARD] = function(deed)
        local entry = find_living(deed[1])
        if entry and deed.number <= entry.sent then
            count('mail_forwarded', 1)
            post_mail(entry, deed.number, deed)
        end
    end

    rules[APPLY_MAIL] = function(deed)
        local entry = find_own(deed[1], 0, 'applied mail to')
        if entry and deed.number == entry.applied + 1 and deed.number <= entry.sent then
            entry.applied = deed.number
            count('mail_applied', 1)
        elseif entry then
            breach('C2', '%s applied letter %d after %d, of %d', uuid(deed[1]), deed.number, entry.applied,
                entry.sent)
        end
    end

    rules[TICK] = function(deed)
        local number = struct.unpack('<I8', deed.payload)
        if number ~= tick + 1 then
            breach('C4', 'tick %d was committed in its place', number)
        end
        tick = number
    end

    local opened, closed = judge_contacts(contacts, contacts_key, count, breach)
    for _, deed in ipairs(deeds) do
        rules[deed.kind](deed)
    end
    for id, entry in pairs(entries) do
        local bytes = entry
            and struct.pack(ENTRY, entry.region, entry.incarnation, entry.sent, entry.applied, entry.travels)
        if bytes == stored_entries[id] then
            bytes = nil
        end
        entries[id] = bytes
    end
    if #breaches > 0 then
        totals.breaches = #breaches
    end
    return { entries = entries, opened = opened, closed = closed, letters = letters, totals = totals,
        breaches = breaches, tick = tick }
end
