-- Frees the region at once.
fence()
set(ARGV[1], { token = '', node = '', url = '', deadline = 0 })
return 0
