-- Extends the lease.
fence()
renew()
return 0
