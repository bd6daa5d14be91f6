@-- A mapper that gives one item of each of the `columns`. Each takes its `operands` through its `mapper`, or is one of them.
@local all = concat(table.unpack(map(columns, function(column) return column.operands end)))
@self.T = types.struct("row_t", map(columns, function(column, index)
@    return { name = "c" .. index - 1, type = column.mapper and column.mapper.T or column.operands[1].type }
@end))
@use("thread/type", { T = self.T })
@for _, column in ipairs(columns) do self.takes_values = self.takes_values or column.mapper and column.mapper.takes_values end
DEVICE ${self.T} $self(${join(all, function(one) return one.type.name .. " " .. one.name end)}, i64 i)
{
    ${self.T} made;
@for index, column in ipairs(columns) do
    @if column.mapper then
            made.c${index - 1} = ${column.mapper}(${join(column.operands)}, i);
    @else
            made.c${index - 1} = ${column.operands[1]};
    @end
@end
    (void)i;
    return made;
}
