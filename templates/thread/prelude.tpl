#line 1 "prelude"
${user_prelude()}
#line
