std = "lua54"
max_line_length = 120

-- What gen/lua/library.lua gives every file under templates/.
files["templates"] = { read_globals = { "unknown", "refuse", "map", "concat", "keys", "join", "types" } }
-- Translated templates: their parameters are globals, and a line is as long as its output.
files["build/lint"] = { max_line_length = false, globals = { "self" }, ignore = { "113" } }
