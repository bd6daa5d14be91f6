@-- The test that `wanted`, "min" or "max", keeps a rather than b: the first of equal items wins, and so does a NaN.
@self.test = ("a %s b%s"):format(wanted == "min" and "<=" or ">=", T.class == "float" and " || a != a" or "")
