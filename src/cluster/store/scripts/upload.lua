-- Adds a piece to the checkpoint that is on its way.
local region, tick, is_first, state, census = ARGV[1], ARGV[4], ARGV[5] == '1', ARGV[6], ARGV[7]
local state_key, census_key = KEYS[2], KEYS[3]

fence()
if is_first then
    redis.call('UNLINK', state_key, census_key)
    set(region, { upload = tick })
end
redis.call('RPUSH', state_key, state)
redis.call('RPUSH', census_key, census)
renew()
return 0
