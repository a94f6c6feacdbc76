# The input of the first pass. The checker makes that of the second.
line "encode", x: 0..10^9
