module example.com/doubledecode

go 1.26
