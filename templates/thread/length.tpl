@-- The kernel parameter for a `size`, by default n, cut down to its arrays' counts that are on the device.
@local n = request.sizes[parameters.size or "n"]
@local counted = use("thread/counted", { size = n.name })
@self.fields, self.opening = concat({ n }, counted.fields), { counted.any and ("%s = %s;"):format(n.name, counted.cut(n.name)) or nil }
