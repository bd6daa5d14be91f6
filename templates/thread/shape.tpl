@-- The widest packs that suit all of `types`, for threads with ITEMS items.
@local width = 16
@for _, type in ipairs(types) do
@    width = math.min(width, 16 % type.size == 0 and 16 // type.size or 1)
@end
@self.vector = { label = "packs", width = math.min(width, ITEMS & -ITEMS), align = 16 }
@self.scalar = { label = "items", width = 1, align = 1 }
