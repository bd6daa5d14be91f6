@-- The widest packs that suit all of `types` and a `tuning`, and single items for where packs do not fit.
@local width = tuning.items & -tuning.items
@for _, type in ipairs(types) do
@    width = math.min(width, 16 % type.size == 0 and 16 // type.size or 1)
@end
@self.scalar = { label = "items", width = 1, align = 1 }
@self.vector = tuning.vectors > 0 and { label = "packs", width = width, align = 16 } or self.scalar
