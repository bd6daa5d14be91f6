@-- A T as 32-bit words, which is how it travels between lanes and blocks.
@self.count = (T.size + 3) // 4
typedef union {
    u32 word[${self.count}];
    $T value;
} $self;
