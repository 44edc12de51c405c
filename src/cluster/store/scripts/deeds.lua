-- Works out what a commit's deeds come to, and writes nothing. The bytes are those of batch.c and layout.h.

local SPAWN, DESPAWN, HAND_OFF, CLAIM, ARRIVE, MAIL, FORWARD, APPLY_MAIL, START, STOP, TICK, POST =
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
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

-- Returns a table of those of the fields that the hash has.
local function fetch(key, fields)
    local found = {}
    for first = 1, #fields, CHUNK do
        local values = redis.call('HMGET', key, unpack(fields, first, math.min(first + CHUNK - 1, #fields)))
        for i, value in ipairs(values) do
            found[fields[first + i - 1]] = value or nil
        end
    end
    return found
end

local function fetch_subjects(deeds, directory_key, contacts_key)
    local ids, pair_names = {}, {}
    for _, deed in ipairs(deeds) do
        if deed.kind == START or deed.kind == STOP then
            pair_names[#pair_names + 1] = deed[1] .. deed[2]
        end
        for i = 1, deed.kind == STOP and 0 or #deed do
            ids[#ids + 1] = id_of(deed[i])
        end
    end
    return fetch(directory_key, ids), fetch(contacts_key, pair_names)
end

-- `entries` and `contacts` of the result hold what has changed, with false for what is gone.
local function judge(deeds, here, region_count, tick, directory_key, contacts_key)
    local stored_entries, open = fetch_subjects(deeds, directory_key, contacts_key)
    local entries, contacts, letters, totals, breaches = {}, {}, {}, {}, {}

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

    local function is_listed(life)
        local id = id_of(life)
        return (entries[id] or entries[id] == nil and stored_entries[id]) and 1 or 0
    end

    -- Scenery is in no directory, so a contact remembers which of its sides can die.
    rules[START] = function(deed)
        local pair = deed[1] .. deed[2]
        if open[pair] then
            return breach('C3', '%s and %s started twice', uuid(deed[1]), uuid(deed[2]))
        end
        open[pair] = string.char(is_listed(deed[1]), is_listed(deed[2]))
        contacts[pair] = open[pair]
        count('starts', 1)
    end

    rules[STOP] = function(deed)
        local pair = deed[1] .. deed[2]
        if not open[pair] then
            return breach('C3', '%s and %s stopped with no start', uuid(deed[1]), uuid(deed[2]))
        end
        open[pair], contacts[pair] = false, false
        count('stops', 1)
    end

    rules[TICK] = function(deed)
        local number = struct.unpack('<I8', deed.payload)
        if number ~= tick + 1 then
            breach('C4', 'tick %d was committed in its place', number)
        end
        tick = number
    end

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
    return { entries = entries, contacts = contacts, letters = letters, totals = totals, breaches = breaches,
        tick = tick }
end
