@local code, aliases = user_prelude()
@for _, alias in ipairs(aliases) do
    $alias
@end
#line 1 "prelude"
$code
#line
