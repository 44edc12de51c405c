-- Frees the region at once.
fence()
vacate(ARGV[1])
return 0
