-- Lint settings for the scripts that Redis runs. src/cluster/store/connection.c puts common.lua before each, and
-- deeds.lua before commit.lua, so the top-level locals of those two are known to what follows them.
local folder = 'src/cluster/store/scripts/'

local function top_level_names(file)
    local names = {}
    for line in io.lines(folder .. file) do
        local declared = line:match('^local function ([%w_]+)') or line:match('^local ([^=]+)') or ''
        for name in declared:gmatch('[%w_]+') do names[#names + 1] = name end
    end
    return names
end

local function may_be_unused(names)
    local warnings = {}
    for i, name in ipairs(names) do warnings[i] = '211/' .. name end
    return warnings
end

local common, deeds = top_level_names('common.lua'), top_level_names('deeds.lua')

stds.redis = { read_globals = { 'ARGV', 'KEYS', 'bit', 'redis', 'struct' } }
std = 'lua51+redis'
max_line_length = 120
files[folder .. '*.lua'] = { read_globals = common }
files[folder .. 'common.lua'] = { ignore = may_be_unused(common) }
files[folder .. 'deeds.lua'] = { ignore = may_be_unused(deeds) }
files[folder .. 'commit.lua'] = { read_globals = deeds }
