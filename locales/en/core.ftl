## The brief in a terminal

brief-heading = Your brief for { $day }
brief-all-clear = Nothing needs you right now.
brief-unsure = Nothing found in what could be read.
brief-more = { $count } more
brief-quiet = { $count } not urgent
brief-stale-since = Could not read { $source }. Last read { $since }.
brief-stale-never = Could not read { $source } yet.
brief-no-subject = (no subject)
